//! Distributes strips over pages. It works incrementally: a strip is placed as soon as the flows added so far decide
//! its page.

use std::{collections::VecDeque, mem, ops::Range, sync::Arc};

use arcstr::ArcStr;

use super::{
    Page, Slice,
    composer::{Flow, Role, Strip},
};

/// A table's header is repeated on each page if it is lower than this, in points.
const MAX_REPEATED_HEAD: f32 = 120.0;
/// The space between the line that names a continued section and the page's first strip.
const BELOW_CONTINUED: f32 = 5.0;

#[derive(Default)]
pub struct Paginator {
    /// The pages that are full, for the caller to take.
    pub pages: Vec<Page>,
    /// The vertical range of a page that strips may fill.
    body: Range<f32>,
    waiting: VecDeque<(Arc<Flow>, Strip)>,
    page: Vec<Slice>,
    has_pages: bool,
    y: f32,
    /// The height of the gap just placed, with which the next gap collapses.
    gap: f32,
    /// The strips of the current table's header.
    head: Vec<(Arc<Flow>, Strip)>,
    in_head: bool,
    /// Whether the previous strip must be on the same page as the next.
    previous_keeps_with_next: bool,
    /// The titles of the part and the section that are being placed, and of the one that was when this page began.
    part: Option<ArcStr>,
    section: Option<ArcStr>,
    continues: Option<ArcStr>,
}

/// The space needed by a strip and all the following strips that it is kept with.
enum KeepChain {
    Needs(f32),
    TallerThanPage,
    /// The chain continues in a flow that has not been added yet, and needs this much so far.
    Open(f32),
}

impl Paginator {
    pub fn new(body: Range<f32>) -> Self {
        Self { y: body.start, body, ..Self::default() }
    }

    pub fn add(&mut self, mut flow: Flow) {
        let strips = mem::take(&mut flow.strips);
        let flow = Arc::new(flow);
        self.waiting.extend(strips.into_iter().map(|strip| (flow.clone(), strip)));
        self.distribute(false);
    }

    pub fn finish(&mut self) {
        self.distribute(true);
        if !self.page.is_empty() || !self.has_pages {
            self.finish_page(false);
        }
    }

    fn distribute(&mut self, at_end: bool) {
        while let Some((_, strip)) = self.waiting.front() {
            // A chain that is taller than a page has to break somewhere, so it may as well start on this page.
            let need = match (!self.previous_keeps_with_next
                && !matches!(strip.role, Role::Gap | Role::FullPage | Role::Section(_) | Role::Part(_)))
            .then(|| self.measure_chain())
            {
                Some(KeepChain::Open(_)) if !at_end => return,
                Some(KeepChain::Needs(need) | KeepChain::Open(need)) => need,
                Some(KeepChain::TallerThanPage) | None => space_needed(strip),
            };
            let Some((flow, strip)) = self.waiting.pop_front() else { return };
            let in_head = mem::replace(&mut self.in_head, strip.role == Role::TableHead);
            if strip.role == Role::TableHead {
                self.head.truncate(if in_head { usize::MAX } else { 0 });
                self.head.push((flow.clone(), strip.clone()));
            }
            match strip.role {
                Role::Gap => self.leave_gap(flow, &strip),
                Role::FullPage => self.fill_page(flow, &strip),
                Role::Section(title) => self.section = title.map(|title| flow.titles[title as usize].clone()),
                Role::Part(title) => {
                    (self.part, self.section) = (title.map(|title| flow.titles[title as usize].clone()), None)
                }
                _ => self.place(flow, &strip, need),
            }
        }
    }

    fn measure_chain(&self) -> KeepChain {
        let (mut top, mut need) = (0.0, 0.0_f32);
        for (_, strip) in &self.waiting {
            need = need.max(top + space_needed(strip));
            top += strip.height;
            if need > self.body.end - self.body.start - BELOW_CONTINUED {
                return KeepChain::TallerThanPage;
            }
            if !strip.keep_with_next && !matches!(strip.role, Role::Gap | Role::Section(_) | Role::Part(_)) {
                return KeepChain::Needs(need);
            }
        }
        KeepChain::Open(need)
    }

    fn leave_gap(&mut self, flow: Arc<Flow>, strip: &Strip) {
        if !self.page.is_empty() && self.y + strip.height <= self.body.end {
            self.page.push(slice(flow, strip, self.y - self.gap.min(strip.height)));
            self.y += (strip.height - self.gap).max(0.0);
            self.gap = self.gap.max(strip.height);
        }
    }

    fn fill_page(&mut self, flow: Arc<Flow>, strip: &Strip) {
        if !self.page.is_empty() {
            self.finish_page(false);
        }
        self.page.push(slice(flow, strip, 0.0));
        self.finish_page(true);
        self.previous_keeps_with_next = false;
    }

    fn place(&mut self, flow: Arc<Flow>, strip: &Strip, need: f32) {
        (self.gap, self.previous_keeps_with_next) = (0.0, strip.keep_with_next);
        if self.y + need > self.body.end + 0.01 && !self.page.is_empty() {
            self.finish_page(false);
            if strip.role == Role::TableRow
                && self.head.iter().map(|(_, strip)| strip.height).sum::<f32>() < MAX_REPEATED_HEAD
            {
                for (flow, repeated) in &self.head {
                    self.page.push(Slice { is_repeat: true, ..slice(flow.clone(), repeated, self.y) });
                    self.y += repeated.height;
                }
            }
        }

        if let Role::Elastic(index) = strip.role {
            let (items, height) = flow.elastics[index as usize].fit(self.body.end - self.y);
            self.page.push(Slice {
                items: 0..items.len(),
                flow: Arc::new(Flow { items, first_object: flow.first_object, ..Flow::default() }),
                y: self.y,
                is_repeat: false,
            });
            self.y += height;
        } else {
            self.page.push(slice(flow, strip, self.y));
            self.y += strip.height;
        }
    }

    fn finish_page(&mut self, omits_margins: bool) {
        let continues = mem::replace(&mut self.continues, self.section.clone().or(self.part.clone()));
        self.pages.push(Page { slices: mem::take(&mut self.page), omits_margins, continues });
        self.y = self.body.start + if self.continues.is_some() { BELOW_CONTINUED } else { 0.0 };
        self.has_pages = true;
    }
}

fn slice(flow: Arc<Flow>, strip: &Strip, y: f32) -> Slice {
    Slice { flow, items: strip.items.clone(), y, is_repeat: false }
}

fn space_needed(strip: &Strip) -> f32 {
    strip.height.max(strip.min_space)
}
