//! Writes blocks and spans as HTML elements.

use alloc::vec::Vec;

use super::HtmlWriter;
use crate::{
    present::{
        document::{Anchor, Block, Fact, Figure, Filter, Marker, Reference, Section, Signer, Span, Style, Target},
        view::css::class,
    },
    write::markup::Markup,
};

impl HtmlWriter<'_> {
    pub fn blocks(&self, blocks: &[Block], out: &mut Vec<u8>) {
        for block in blocks {
            self.block(block, out);
            out.raw("\n");
        }
    }

    fn block(&self, block: &Block, out: &mut Vec<u8>) {
        match block {
            Block::Band { title, marker: status, facts } => {
                out.raw("<header class=band>");
                self.brand_line(out);
                marker(status, line(title, out.raw("<div class=title><h1>")).raw("</h1>")).raw("</div>");
                self::facts(facts, out).raw("</header>");
            }
            Block::Notice { tone, title, lines } => {
                line(title, out.raw("<div class=\"notice ").raw(class(*tone)).raw("\"><p><strong>"))
                    .raw("</strong></p>");
                lines.iter().for_each(|text| _ = line(text, out.raw("<p>")).raw("</p>"));
                out.raw("</div>");
            }
            Block::Figures { figures, shares } => {
                self::figures(figures, out).raw("<div class=shares aria-hidden=true>");
                shares.iter().for_each(|(tone, count)| {
                    _ = out.raw("<i class=").raw(class(*tone)).raw(" style=\"flex-grow:").number(*count).raw("\"></i>")
                });
                out.raw("</div>");
                if self.is_last_of_summary(block) {
                    self.toolbar(out);
                }
            }
            Block::Heading { level, text, marker: status, anchor } => {
                id(*anchor, out.raw("<h").number(u64::from(*level) + 1)).raw(">");
                // The space goes inside the span, because Chromium drops a space between two elements from a PDF
                // bookmark.
                let start = status.as_ref().map_or("<span>", |_| "<span> ");
                status.iter().for_each(|status| _ = marker(status, out));
                line(text, out.raw(start)).raw("</span></h").number(u64::from(*level) + 1).raw(">");
            }
            Block::Contents { parts, .. } if parts.is_empty() => {}
            Block::Contents { title, parts } => {
                out.raw("<nav class=parts").attribute("aria-label", title).raw(">");
                for (text, anchor) in parts {
                    line(text, out.raw("<a href=#t").number(anchor.0.into()).raw(">")).raw("</a> ");
                }
                out.raw("</nav>");
            }
            Block::Reference(Reference { anchor, on_screen, on_paper: _ }) => {
                out.raw("<p class=note><a href=#t").number(anchor.0.into()).raw(">").text(on_screen).raw("</a></p>");
            }
            Block::Label(text) => _ = line(text, out.raw("<p class=\"note label\">")).raw("</p>"),
            Block::Paragraph(text) => _ = line(text, out.raw("<p>")).raw("</p>"),
            Block::Note(text) => _ = line(text, out.raw("<p class=note>")).raw("</p>"),
            Block::Facts(facts) => _ = self::facts(facts, out),
            Block::Code { label, text } => {
                label.iter().for_each(|label| _ = out.raw("<p class=\"note label\">").text(label).raw("</p>"));
                // An HTML parser drops a line break directly after `<pre>`. This one protects any that starts the text.
                out.raw("<pre>\n").text(text).raw("</pre>");
            }
            Block::Table(table) => self.table(table.all(), out),
            Block::Steps(steps) => self.steps(steps, 0, out),
            Block::Tabs(tabs) => self.tabs(tabs, out),
            Block::Pictures(pictures) => {
                out.raw("<div class=pictures>");
                pictures.iter().for_each(|picture| self.pictures.figure(self.document.language, picture, out));
                out.raw("</div>");
            }
            Block::List { start, items } => {
                match start {
                    Some(start) => out.raw("<ol start=").number(*start).raw(">"),
                    None => out.raw("<ul>"),
                };
                for item in items {
                    self.blocks(item, out.raw("<li>"));
                    out.raw("</li>");
                }
                out.raw(if start.is_some() { "</ol>" } else { "</ul>" });
            }
            Block::Quote(blocks) => {
                self.blocks(blocks, out.raw("<blockquote>"));
                out.raw("</blockquote>");
            }
            Block::Section(Section { anchor, tone, chapter, blocks, pictures }) => {
                out.raw("<section data-tone=").raw(class(*tone)).raw(if *chapter { " class=chapter" } else { "" });
                id(*anchor, out).raw(">");
                if pictures.is_empty() {
                    self.blocks(blocks, out);
                } else {
                    self.blocks(blocks, out.raw("<div class=illustrated><div>"));
                    out.raw("</div>");
                    pictures.iter().for_each(|picture| self.pictures.figure(self.document.language, picture, out));
                    out.raw("</div>");
                }
                out.raw("</section>");
            }
            Block::Chart(chart) => super::chart::chart(self.document.language, chart, out),
            Block::Cover(cover) => self.cover(cover, out),
            Block::EndPage { title, terms, anchor } => self.end_page(title, terms, *anchor, out),
            Block::SignOff(signers) => {
                for Signer { meaning, role, .. } in signers {
                    out.raw("<p class=sign><strong>").text(meaning);
                    role.iter().for_each(|role| _ = out.raw("<br><small>").text(role).raw("</small>"));
                    out.raw("</strong>");
                    for field in Block::sign_off_fields(self.document.language) {
                        out.raw(" <span>").text(field).raw("</span>");
                    }
                    out.raw("</p>");
                }
            }
        }
    }

    pub fn brand_line(&self, out: &mut Vec<u8>) {
        out.raw("<p class=brand><strong>")
            .text(&self.document.brand)
            .raw("</strong> <span>")
            .text(&self.document.kind)
            .raw("</span>");
        self.pictures.logo(self.document.language, out);
        out.raw("</p>");
    }

    /// The filter and search bar. It is hidden until the script shows it, because it does not work without the script.
    fn toolbar(&self, out: &mut Vec<u8>) {
        if self.document.filters.is_empty() {
            return;
        }
        let language = self.document.language;
        let (search, is_translated) = (language.get("Search tests"), language.is_translated());
        self.filters(&self.document.filters, search, is_translated, out.raw("<search hidden>"));
    }

    /// The same above the table of entries.
    pub fn entry_toolbar(&self, out: &mut Vec<u8>) {
        let language = self.document.language;
        let search = language.get("Search requirements");
        out.raw("<search class=entries hidden").attribute("aria-label", language.get("Requirements")).raw(">");
        self.filters(&self.document.entry_filters, search, true, out);
    }

    /// Whether these are the last figures before the contents, which are the ones that the document's filters count.
    fn is_last_of_summary(&self, figures: &Block) -> bool {
        let summary = self.document.body.ready().take_while(|block| !matches!(block, Block::Contents { .. }));
        let last = summary.filter(|block| matches!(block, Block::Figures { .. })).last();
        last.is_some_and(|last| core::ptr::eq(last, figures))
    }

    /// `with_words` gives the script the words for the number that is shown.
    fn filters(&self, filters: &[Filter], search: &str, with_words: bool, out: &mut Vec<u8>) {
        let language = self.document.language;
        for Filter { marker: Marker { tone, label: word }, label, count } in filters {
            out.raw("<button type=button aria-pressed=false").attribute("class", class(*tone)).attribute("value", word);
            out.raw(">").text(label).raw(" <b>").text(&language.number(*count)).raw("</b></button>");
        }
        out.raw("<input type=search").attribute("placeholder", search).attribute("aria-label", search).raw("><output");
        if with_words {
            out.attribute("data-shown", language.get("{number} shown"))
                .attribute("data-separator", language.get_in("thousands separator", ","));
        }
        out.raw("></output></search>");
    }
}

pub fn id(anchor: Option<Anchor>, out: &mut Vec<u8>) -> &mut Vec<u8> {
    anchor.iter().for_each(|anchor| _ = out.raw(" id=t").number(anchor.0.into()));
    out
}

pub fn figures<'a>(figures: &[Figure], out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    out.raw("<ul class=figures>");
    for Figure { value, label, tone } in figures {
        out.raw("<li").attribute("class", tone.map_or("", class));
        out.raw("><b>").text(value).raw("</b> ").text(label).raw("</li>");
    }
    out.raw("</ul>")
}

pub fn facts<'a>(facts: &[Fact], out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    out.raw("<dl>");
    for Fact { label, value } in facts {
        line(value, out.raw("<div><dt>").text(label).raw("</dt><dd>")).raw("</dd></div>");
    }
    out.raw("</dl>")
}

pub fn marker<'a>(marker: &Marker, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    out.raw("<b class=\"m ").raw(class(marker.tone)).raw("\">").text(&marker.label).raw("</b>")
}

pub fn line<'a>(spans: &[Span], out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    for Span { text, style, link, cut: _ } in spans {
        let Style { bold, italic, mono, muted, highlight, marker: status, bar } = *style;
        if let Some(tone) = bar {
            let height = (tone.bar_height() * 100.0) as u64;
            out.raw("<i class=\"strip ").raw(class(tone)).raw("\" style=\"--share:").number(height).raw("\"></i>");
            continue;
        }
        if let Some(tone) = status {
            marker(&Marker { tone, label: text.clone() }, out);
            continue;
        }
        match link {
            Some(Target::Anchor(anchor)) => _ = out.raw("<a href=#t").number(anchor.0.into()).raw(">"),
            Some(Target::Url(url)) => _ = out.raw("<a").attribute("href", url).raw(">"),
            None => {}
        }
        let elements = [(bold, "strong"), (italic, "em"), (mono, "code"), (muted, "small")];
        let elements = || elements.iter().filter(|(used, _)| *used).map(|(_, name)| name);
        elements().for_each(|name| _ = out.raw("<").raw(name).raw(">"));
        match highlight {
            Some(tone) => out.raw("<mark class=").raw(class(tone)).raw(">").text(text).raw("</mark>"),
            None => out.text(text),
        };
        elements().rev().for_each(|name| _ = out.raw("</").raw(name).raw(">"));
        if link.is_some() {
            out.raw("</a>");
        }
    }
    out
}
