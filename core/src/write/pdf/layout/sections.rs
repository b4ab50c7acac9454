//! Chapters and the entries of a list.

use super::composer::{Composer, Role};
use crate::{
    present::document::{
        Block, Section, Span,
        palette::{INK, RULE},
    },
    write::pdf::frame::Kind,
};

/// A chapter's introduction is kept on the same page as its first part if it is shorter than this, in points.
const SHORT_INTRODUCTION: f32 = 200.0;

impl Composer<'_> {
    pub fn section(&mut self, section: &Section) {
        let Section { anchor, chapter, blocks, pictures, tone: _ } = section;
        self.gap(if *chapter { 16.0 } else { 6.0 });
        self.keep_together(true, |composer| {
            if let Some(anchor) = anchor {
                composer.mark(Kind::Anchor(*anchor));
            }
            let (thickness, colour) = if *chapter { (0.8, INK) } else { (0.4, RULE) };
            composer.rule(thickness, colour);
            composer.strip(6.0, []);
            if let Some(Block::Heading { text, .. }) = blocks.first() {
                composer.open_section(text);
            }
        });
        if pictures.is_empty() {
            self.section_text(blocks, *chapter);
        } else {
            self.illustrated(pictures, |composer| composer.section_text(blocks, *chapter));
        }
        self.trim_gap();
        // A section that ends in a heading or a short introduction does not hold on to the next one.
        self.flow.strips.last_mut().into_iter().for_each(|last| last.keep_with_next = false);
        self.close_section();
        self.gap(6.0);
    }

    /// Tells the paginator the title that names each further page of the section.
    pub fn open_section(&mut self, title: &[Span]) {
        self.open(Role::Section, title);
    }

    pub fn open_part(&mut self, title: &[Span]) {
        self.open(Role::Part, title);
    }

    fn open(&mut self, role: fn(Option<u32>) -> Role, title: &[Span]) {
        let role = role(Some(self.flow.titles.len() as u32));
        self.flow.titles.push(match title {
            [only] => only.text.clone(),
            spans => spans.iter().map(|span| span.text.as_str()).collect::<String>().into(),
        });
        self.strip(0.0, []).role = role;
    }

    pub fn close_part(&mut self) {
        self.strip(0.0, []).role = Role::Part(None);
    }

    pub fn close_section(&mut self) {
        self.strip(0.0, []).role = Role::Section(None);
    }

    fn section_text(&mut self, blocks: &[Block], is_chapter: bool) {
        let opens = |block: &&Block| matches!(block, Block::Heading { level: 2, .. } | Block::Note(_));
        let (opening, rest) = blocks.split_at(blocks.iter().take_while(opens).count());
        self.keep_together(true, |composer| composer.blocks(opening));

        let starts_part = |block: &Block| matches!(block, Block::Heading { .. } | Block::Steps(_) | Block::Tabs(_));
        let (introduction, parts) =
            rest.split_at(rest.iter().position(starts_part).filter(|_| is_chapter).unwrap_or(0));
        let start = self.flow.strips.len();
        self.blocks(introduction);
        // Do not leave the heading and a few facts on one page and the steps on the next.
        if self.height_since(start) < SHORT_INTRODUCTION {
            self.flow.strips[start..].iter_mut().for_each(|strip| strip.keep_with_next = true);
        }
        self.blocks(parts);
    }
}
