//! Chooses the frame that shows a step's result.
//!
//! The browser sends a frame whenever the page changes, some time after the action that changed it. So an action's
//! result is the last frame after its input and before the next action's input. If there is none, nothing is shown.

use hashbrown::HashMap;

use super::{
    actions::{self, Calls},
    events::{Action, Call, Events, Frame},
};
use crate::ingest::mask;

/// How many milliseconds after the end of an assertion its state may take to reach the screen.
const PAINT_DELAY: f64 = 300.0;

/// How many milliseconds before the end of a call a frame can already show its result.
const LEAD: f64 = 40.0;

/// An assertion that takes longer than this has waited for the page to change.
const WAIT: f64 = 150.0;

/// The longest pause between two tries of an assertion. The state before the last pause did not satisfy it.
const LONGEST_PAUSE: f64 = 500.0;

/// A typed value of this length that looks random is a key, and no order number.
const MIN_KEY_LENGTH: usize = 20;

/// The calls that change a page without a click or a key.
const CHANGING: [&str; 14] = [
    "close",
    "dispatchEvent",
    "emulateMedia",
    "evaluateExpression",
    "evalOnSelector",
    "focus",
    "goBack",
    "goForward",
    "goto",
    "reload",
    "selectOption",
    "setContent",
    "setInputFiles",
    "setViewportSize",
];

pub struct Film<'a> {
    calls: Calls<'a>,
    /// By the index of the call.
    windows: Vec<Option<Window<'a>>>,
    /// Each page's frames, in order.
    pages: HashMap<&'a str, Vec<&'a Frame>>,
    /// The spans of time in which a secret may be readable on the screen, in order.
    hidden: Vec<(f64, f64)>,
}

/// The span of time in which the screen shows a call's result.
#[derive(Clone, Copy)]
struct Window<'a> {
    page: &'a str,
    from: f64,
    until: f64,
}

impl<'a> Film<'a> {
    pub fn new(events: &'a Events) -> Self {
        let mut pages: HashMap<_, Vec<_>> = HashMap::new();
        events.frames.iter().for_each(|frame| pages.entry(&*frame.page).or_default().push(frame));
        Self { calls: Calls::new(&events.calls), windows: windows(events), pages, hidden: hidden_spans(&events.calls) }
    }

    pub fn frame_for(&self, step: &Action, has_failed: bool) -> Option<&'a Frame> {
        let window = self.calls.of(step).and_then(|index| self.windows[index]);
        let frame = match window {
            // An assertion on a plain value has no call. Its failure gets the screen that the last call left.
            None if has_failed => {
                let last = self.windows.iter().flatten().take_while(|window| window.from <= step.start).last()?;
                self.last_frame(Window { until: step.end.unwrap_or(f64::MAX) + PAINT_DELAY, ..*last })
            }
            // A call that failed after a wait has seen the screen as it was, however old its last frame is.
            Some(window) if has_failed && step.end.is_none_or(|end| end - step.start > PAINT_DELAY) => {
                self.last_frame(Window { from: f64::MIN, ..window })
            }
            window => self.last_frame(window?),
        }?;
        let span = self.hidden.partition_point(|(from, _)| *from <= frame.time);
        self.hidden[..span].last().is_none_or(|(_, until)| *until < frame.time).then_some(frame)
    }

    pub fn withholds_frames(&self) -> bool {
        !self.hidden.is_empty() && !self.pages.is_empty()
    }

    fn last_frame(&self, Window { page, from, until }: Window) -> Option<&'a Frame> {
        let frames = self.pages.get(page)?;
        frames[..frames.partition_point(|frame| frame.time < until)].last().copied().filter(|frame| frame.time >= from)
    }
}

fn is_on_page(call: &Call) -> bool {
    matches!(&*call.class, "Frame" | "Page" | "ElementHandle") && call.action.group.is_none()
}

/// Whether the call waited for a state of the page, and saw it.
fn has_held(call: &Call) -> bool {
    call.action.error.is_none() && call.action.method != "waitForTimeout"
}

/// When the call began to change the page, if it did.
fn acts_at(call: &Call) -> Option<f64> {
    let method = &*call.action.method;
    let is_input = call.has_input || method.starts_with("keyboard") || method.starts_with("mouse");
    (is_input || CHANGING.contains(&method)).then(|| call.input_at.unwrap_or(call.action.start))
}

fn windows(events: &Events) -> Vec<Option<Window<'_>>> {
    let calls = || events.calls.iter().enumerate().filter(|(_, call)| is_on_page(call));
    let mut windows = vec![None; events.calls.len()];
    // Without snapshots, newer versions do not say which page a call is for. That is clear only if there is one.
    let first_page = events.frames.first().map(|frame| &*frame.page);
    let only_page = first_page.filter(|page| events.frames.iter().all(|frame| frame.page == *page));
    let last_frames: HashMap<_, _> = events.frames.iter().map(|frame| (&*frame.page, frame.time)).collect();
    let mut last_change: HashMap<&str, f64> = HashMap::new();
    for (index, call) in calls() {
        let Some(page) = call.page.as_deref().or(only_page) else { continue };
        let from = last_change.entry(page).or_insert(f64::MIN);
        if let Some(time) = acts_at(call) {
            // Typing first focuses the field, and without a snapshot the moment of a click is not known.
            let is_late = actions::typed_value(&call.action).is_some() || (call.has_input && call.input_at.is_none());
            let end = call.action.end.filter(|_| call.action.error.is_none()).unwrap_or(time);
            *from = match (is_late, call.has_input) {
                (true, _) => end,
                // An earlier frame shows the pointer on its target.
                (false, true) => time.max(end - LEAD),
                (false, false) => time,
            };
        } else if let Some(end) = call.action.end.filter(|end| end - call.action.start > WAIT && has_held(call)) {
            // If the film ends here, the frame with the awaited change may never have been sent.
            let film_goes_on = last_frames.get(page).is_some_and(|last| *last > end - LEAD);
            *from = from.max(if film_goes_on { call.action.start.max(end - LONGEST_PAUSE) } else { end - LEAD });
        }
        let is_blank = *from == f64::MIN && call.address.as_deref() == Some("about:blank");
        windows[index] = (!is_blank).then_some(Window { page, from: *from, until: f64::MAX });
    }
    // For each page: when it changes next, and when the next call's wait is over.
    let mut later: HashMap<&str, (f64, f64)> = HashMap::new();
    for (index, call) in calls().rev() {
        let Some(window) = &mut windows[index] else { continue };
        let (next_change, settled) = later.entry(window.page).or_insert((f64::MAX, f64::MAX));
        if let Some(time) = acts_at(call) {
            window.until = next_change.min(*settled);
            (*next_change, *settled) = (time, f64::MAX);
        } else {
            *settled = call.action.end.map_or(f64::MAX, |end| end + PAINT_DELAY);
            window.until = next_change.min(*settled);
        }
    }
    windows
}

/// A secret in a field without dots is taken to be on the screen until the page's address changes.
fn hidden_spans(calls: &[Call]) -> Vec<(f64, f64)> {
    let (mut spans, mut open) = (Vec::new(), None::<&Call>);
    for call in calls {
        if let Some(typing) = open {
            let has_moved = call.address.is_some() && call.page == typing.page && call.address != typing.address;
            if has_moved || call.action.method == "goto" {
                // The last frame of the old page may arrive after the call that left it.
                spans.push((typing.action.start, call.action.end.unwrap_or(f64::MAX)));
                open = None;
            }
        } else if call.shows_password {
            open = Some(call);
        } else if let Some(value) = actions::typed_value(&call.action) {
            let field = actions::target(&call.action).unwrap_or_default();
            let shows_dots = call.typed_into_password.unwrap_or_else(|| field.to_lowercase().contains("password"));
            open = (!shows_dots
                && (mask::describes_secret_field(&field)
                    || (value.len() >= MIN_KEY_LENGTH && mask::looks_random(value))))
            .then_some(call);
        }
    }
    spans.extend(open.map(|typing| (typing.action.start, f64::MAX)));
    spans
}
