//! Reduces all that Playwright lists as steps to those that say what the test did, and gives each its attachments.

use alloc::{collections::VecDeque, format, vec::Vec};
use core::mem::take;

use hashbrown::HashMap;

use crate::{
    ingest::formats::shared::{
        steps::{self, MAX_DEPTH},
        typed,
    },
    model::{Attachment, Attempt, List, Step, StepStatus, Text},
};

/// The steps of one attempt, in the order in which they began.
#[derive(Default)]
pub struct StepList(Vec<Listed>);

pub struct Listed {
    pub step: Step,
    /// The names of the attachments that the step added.
    pub attached: Vec<Text>,
    /// How many equal steps in a row it stands for.
    pub count: u64,
    /// It is known to be routine, whatever its title.
    pub is_routine: bool,
    parent: Option<usize>,
    depth: usize,
}

struct Node {
    /// Its index in the list.
    index: usize,
    kind: Kind,
    step: Step,
    children: Vec<Node>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// “Before Hooks” and the like, which only hold other steps.
    Phase,
    Hook,
    Fixture,
    Attach,
    /// A call that sets up the browser, handles a request or takes a screenshot.
    Routine,
    Assertion,
    Other,
}

const ROUTINE: [&str; 14] = [
    "Launch browser",
    "Close browser",
    "Create context",
    "Close context",
    "Create page",
    "Route requests",
    "Fulfill request",
    "Continue request",
    "Abort request",
    "Screenshot",
    "page.addInitScript",
    "page.route",
    "page.screenshot",
    "locator.screenshot",
];

impl Kind {
    /// The HTML report has only titles, so those decide in every format.
    fn of(title: &str) -> Self {
        let starts = |starts: &[&str]| starts.iter().any(|start| title.starts_with(start));
        match title {
            "Before Hooks" | "After Hooks" | "Worker Cleanup" => Self::Phase,
            "beforeEach hook" | "afterEach hook" | "beforeAll hook" | "afterAll hook" => Self::Hook,
            _ if starts(&["Fixture \"", "fixture: "]) => Self::Fixture,
            _ if attached_name(title).is_some() => Self::Attach,
            _ if starts(&["Expect \"", "expect."]) => Self::Assertion,
            _ if ROUTINE.contains(&title) || starts(&["route.", "browser.", "browserType.", "browserContext."]) => {
                Self::Routine
            }
            _ => Self::Other,
        }
    }
}

/// The title as Playwright's reports show it. Some versions record only the name of a fixture, attachment or matcher.
pub fn title(category: &str, title: Text) -> Text {
    let word = match (category, Kind::of(&title)) {
        ("fixture", kind) if kind != Kind::Fixture => "Fixture",
        ("test.attach", kind) if kind != Kind::Attach => "Attach",
        ("expect", Kind::Other) if title.starts_with("to") && !title.contains(' ') => "Expect",
        _ => return title,
    };
    format!("{word} \"{title}\"").into()
}

fn attached_name(title: &str) -> Option<&str> {
    title.strip_prefix("Attach \"").or(title.strip_prefix("attach \""))?.strip_suffix('"')
}

impl StepList {
    /// Returns the step's index.
    pub fn add(&mut self, parent: Option<usize>, mut step: Step) -> usize {
        // A password may be typed one key at a time.
        let key =
            step.title.strip_prefix("Press \"").and_then(|rest| rest.split_at_checked(rest.chars().next()?.len_utf8()));
        if let Some((key, rest)) = key.and_then(|(key, rest)| Some((key, rest.strip_prefix('"')?))) {
            (step.typed_value, step.title) = (Some(key.into()), format!("Press …{rest}").into());
        }
        let parent = parent.and_then(|at| if self.0[at].depth < MAX_DEPTH { Some(at) } else { self.0[at].parent });
        let depth = parent.map_or(1, |at| self.0[at].depth + 1);
        self.0.push(Listed { step, attached: Vec::new(), count: 1, is_routine: false, parent, depth });
        self.0.len() - 1
    }

    pub fn get_mut(&mut self, index: usize) -> &mut Listed {
        &mut self.0[index]
    }

    /// Stores the steps in `attempt`, and moves its attachments to the steps that added them. `visit` is called with
    /// each step that stays and has no steps of its own, in order, with its index.
    ///
    /// Returns the secrets that the steps which are left out have typed, as a fixture that signs in does.
    pub fn finish(self, attempt: &mut Attempt, visit: &mut dyn FnMut(usize, &mut Step)) -> Vec<Text> {
        let (mut unplaced, mut secrets) = (Vec::new(), Vec::new());
        let nodes = tidy(self.into_tree(&mut attempt.attachments), true, &mut unplaced, &mut secrets);
        attempt.steps = into_steps(nodes, visit);
        steps::drop_repeated_errors(&mut attempt.steps, attempt.failure.as_deref());
        unplaced.extend(take(&mut attempt.attachments));
        attempt.attachments = steps::attach_to_steps(&mut attempt.steps, unplaced);
        secrets
    }

    fn into_tree(mut self, attachments: &mut List<Attachment>) -> Vec<Node> {
        let mut free: Vec<_> = take(attachments).into_iter().map(Some).collect();
        let mut by_name: HashMap<Text, VecDeque<usize>> = HashMap::new();
        for (index, attachment) in free.iter().flatten().enumerate() {
            by_name.entry(attachment.name.clone().unwrap_or_default()).or_default().push_back(index);
        }
        for Listed { step, attached, .. } in self.0.iter_mut() {
            // Older versions name the attachment only in the title.
            attached.extend(attached_name(&step.title).filter(|_| attached.is_empty()).map(Text::new));
            let found = attached.iter().filter_map(|name| free[by_name.get_mut(name)?.pop_front()?].take());
            step.attachments.extend(found);
        }
        *attachments = free.into_iter().flatten().collect();

        // A step comes after its parent, so going backwards finds its children complete.
        let mut children: Vec<Vec<Node>> = (0..=self.0.len()).map(|_| Vec::new()).collect();
        let top = self.0.len();
        for (index, Listed { mut step, parent, count, is_routine, .. }) in self.0.into_iter().enumerate().rev() {
            let kind = if is_routine { Kind::Routine } else { Kind::of(&step.title) };
            if count > 1 && matches!(kind, Kind::Assertion | Kind::Other) {
                step.title = format!("{} (×{count})", step.title).into();
            }
            let mut own = take(&mut children[index]);
            own.reverse();
            children[parent.unwrap_or(top)].push(Node { index, kind, step, children: own });
        }
        let mut nodes = take(&mut children[top]);
        nodes.reverse();
        nodes
    }
}

/// Removes Playwright's own steps where they passed. Their attachments go to `unplaced`.
fn tidy(nodes: Vec<Node>, is_top: bool, unplaced: &mut Vec<Attachment>, secrets: &mut Vec<Text>) -> Vec<Node> {
    let mut kept: Vec<Node> = Vec::with_capacity(nodes.len());
    for mut node in nodes {
        let (kind, has_failed) = (node.kind, node.step.status == StepStatus::Fail);
        if kind == Kind::Assertion && !has_failed {
            // `toPass` and `poll` list each try that did not hold yet.
            node.children.retain(|child| child.step.status != StepStatus::Fail);
        }
        let mut inner = Vec::new();
        node.children = tidy(take(&mut node.children), false, &mut inner, secrets);
        let explains = || node.children.iter().any(|child| child.step.status == StepStatus::Fail);
        let is_dropped = match kind {
            // Older versions repeat the test's error on “After Hooks”.
            Kind::Phase => true,
            Kind::Fixture => !has_failed && !explains(),
            Kind::Hook | Kind::Attach | Kind::Routine => !has_failed && node.children.is_empty(),
            Kind::Assertion | Kind::Other => false,
        };
        if !is_dropped {
            match kind {
                Kind::Hook | Kind::Fixture => unplaced.append(&mut inner),
                _ => node.step.attachments.extend(inner),
            }
            kept.push(node);
            continue;
        }
        unplaced.append(&mut inner);
        for attachment in take(&mut node.step.attachments) {
            // A screenshot between two of the test's own steps shows what the first one left.
            match kept.last_mut().filter(|_| is_top && kind == Kind::Attach && attachment.is_image()) {
                Some(before) if before.kind != Kind::Hook => before.step.attachments.push(attachment),
                _ => unplaced.push(attachment),
            }
        }
        if kind == Kind::Phase {
            kept.append(&mut node.children);
        } else {
            node.children.into_iter().for_each(|child| child.leave_out(unplaced, secrets));
        }
    }
    kept
}

impl Node {
    fn leave_out(self, attachments: &mut Vec<Attachment>, secrets: &mut Vec<Text>) {
        self.children.into_iter().for_each(|child| child.leave_out(attachments, secrets));
        secrets.extend(typed::secret_in_title(&self.step));
        attachments.extend(self.step.attachments);
    }
}

fn into_steps(nodes: Vec<Node>, visit: &mut dyn FnMut(usize, &mut Step)) -> List<Step> {
    let convert = |Node { index, mut step, children, .. }| {
        if children.is_empty() {
            visit(index, &mut step);
        }
        step.steps = into_steps(children, visit);
        step
    };
    nodes.into_iter().map(convert).collect()
}
