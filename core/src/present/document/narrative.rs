//! Converts Markdown to blocks. Embedded HTML is shown as text and images become links, so nothing is loaded or run.

#[cfg(not(feature = "narrative"))]
use alloc::vec::Vec;

#[cfg(not(feature = "narrative"))]
pub fn blocks(_: &crate::present::language::Language, markdown: &str) -> Vec<super::Block> {
    markdown.split("\n\n").map(|paragraph| super::Block::Paragraph(alloc::vec![paragraph.into()])).collect()
}

#[cfg(feature = "narrative")]
pub use rendered::blocks;

#[cfg(feature = "narrative")]
mod rendered {
    use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};

    use crate::{
        model::Text,
        present::{
            document::{Block, Line, Span, Style, Target, inline::Cut, reports::grid},
            language::Language,
        },
    };

    /// Deeper lists and quotes would leave their text no room, and are shown at this depth.
    const MAX_DEPTH: usize = 5;

    pub fn blocks(language: &Language, markdown: &str) -> Vec<Block> {
        let cut = Cut::of(markdown, 3000, 200_000).map(|cut| cut.text(language));
        Reader(
            Parser::new_ext(cut.as_deref().unwrap_or(markdown), Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS),
            language,
        )
        .blocks(0)
    }

    struct Reader<'a>(Parser<'a>, &'a Language);

    /// The line that is being built, and a stack of the styles and links that are open in it.
    #[derive(Default)]
    struct Inline {
        line: Line,
        open: Vec<Span>,
    }

    impl Reader<'_> {
        /// Reads up to the end of the current container.
        fn blocks(&mut self, depth: usize) -> Vec<Block> {
            let (mut blocks, mut inline) = (Vec::new(), Inline::default());
            // Containers that are open but get no block of their own.
            let mut flattened = 0;
            while let Some(event) = self.0.next() {
                let Some(event) = inline.take(event) else { continue };
                if !inline.line.is_empty() {
                    blocks.push(Block::Paragraph(std::mem::take(&mut inline.line)));
                }
                match event {
                    Event::Start(Tag::Heading { .. }) => {
                        blocks.push(Block::Heading { level: 4, text: self.line(), marker: None, anchor: None })
                    }
                    Event::Start(Tag::CodeBlock(_)) => {
                        let text: String = self
                            .0
                            .by_ref()
                            .map_while(
                                |event| if let Event::Text(text) = event { Some(text.into_string()) } else { None },
                            )
                            .collect();
                        blocks.push(Block::code(self.1, None, text.trim_end(), 200));
                    }
                    Event::Start(Tag::Table(alignments)) => blocks.append(&mut self.table(&alignments)),
                    Event::Start(Tag::BlockQuote(_)) if depth < MAX_DEPTH => {
                        blocks.push(Block::Quote(self.blocks(depth + 1)))
                    }
                    Event::Start(Tag::List(start)) if depth < MAX_DEPTH => {
                        let mut items = Vec::new();
                        while let Some(Event::Start(Tag::Item)) = self.0.next() {
                            items.push(self.blocks(depth + 1));
                        }
                        blocks.push(Block::List { start, items });
                    }
                    Event::Start(_) => flattened += 1,
                    Event::End(_) if flattened == 0 => break,
                    Event::End(_) => flattened -= 1,
                    _ => {}
                }
            }
            blocks
        }

        /// Reads up to the end of a heading or cell.
        fn line(&mut self) -> Line {
            let mut inline = Inline::default();
            self.0.find_map(|event| inline.take(event));
            inline.line
        }

        fn table(&mut self, alignments: &[Alignment]) -> Vec<Block> {
            let mut rows: Vec<Vec<Line>> = Vec::new();
            while let Some(event) = self.0.next().filter(|event| *event != Event::End(TagEnd::Table)) {
                match event {
                    Event::Start(Tag::TableCell) => {
                        let cell = self.line();
                        rows.last_mut().into_iter().zip([cell]).for_each(|(row, cell)| row.push(cell));
                    }
                    Event::Start(_) => rows.push(Vec::new()),
                    _ => {}
                }
            }
            let mut rows = rows.into_iter();
            let titles = rows
                .next()
                .unwrap_or_default()
                .into_iter()
                .map(|cell| cell.iter().map(|span| span.text.as_str()).collect::<String>());
            grid(
                titles
                    .zip(alignments)
                    .map(|(title, alignment)| (title.into(), *alignment == Alignment::Right))
                    .collect(),
                rows.collect(),
                0,
            )
        }
    }

    impl Inline {
        /// Consumes an inline event. Returns any other event to the caller.
        fn take<'a>(&mut self, event: Event<'a>) -> Option<Event<'a>> {
            let current = self.open.last().cloned().unwrap_or_default();
            let styled = |style| Span { style, ..current.clone() };
            // Clean the text again, because a character reference can encode a control character.
            let text = |text: &str, span: Span| Span { text: Text::new(text).shared().clone(), ..span };
            match event {
                Event::Text(part) | Event::Html(part) | Event::InlineHtml(part) => self.line.push(text(&part, current)),
                Event::Code(part) => self.line.push(text(&part, current.mono())),
                Event::SoftBreak => self.line.push(text(" ", current)),
                Event::HardBreak => self.line.push(text("\n", current)),
                Event::TaskListMarker(done) => self.line.push(text(if done { "☑ " } else { "☐ " }, current)),
                Event::Start(Tag::Emphasis) => self.open.push(styled(Style { italic: true, ..current.style })),
                Event::Start(Tag::Strong) => self.open.push(current.bold()),
                Event::Start(Tag::Link { link_type: pulldown_cmark::LinkType::Email, .. }) => self.open.push(current),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    self.open.push(current.link(Target::url(&dest_url)))
                }
                Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => _ = self.open.pop(),
                other => return Some(other),
            }
            None
        }
    }
}
