//! Divides Markdown at its headings, and turns what is below each into lines of plain text.

use std::mem::take;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::{
    base::{Code, Error, Result},
    ingest::requirements::entry::{LineCounter, MAX_ENTRIES, too_many},
};

#[derive(Default)]
pub struct Section {
    /// From 1 to 6, or 0 for what stands above the first heading.
    pub level: usize,
    pub heading: Line,
    pub lines: Vec<Line>,
}

#[derive(Default)]
pub struct Line {
    pub text: String,
    pub number: u32,
    /// The address of its first link.
    pub link: Option<String>,
    pub is_code: bool,
    pub is_item: bool,
    /// It is a table's row, or starts in bold.
    pub is_marked: bool,
    /// It continues the paragraph of the line above.
    pub continues: bool,
}

pub fn read(markdown: &str) -> Result<Vec<Section>> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH;
    // Only at the start is `---` front matter. Further down it is a rule, and would hide the requirements up to the next.
    let start = front_matter(markdown).len();
    let mut lines = LineCounter::new(markdown);
    let (mut sections, mut section, mut line) = (Vec::new(), Section::default(), Line::default());
    let (mut in_code, mut in_comment) = (false, false);
    for (event, range) in Parser::new_ext(&markdown[start..], options).into_offset_iter() {
        let is_soft_break = event == Event::SoftBreak;
        let mut push = |line: &mut Line, text: &str| {
            if line.text.is_empty() {
                line.number = lines.at(start + range.start);
            }
            line.text.push_str(text);
        };
        match event {
            Event::Text(text) | Event::Code(text) => push(&mut line, &text),
            Event::InlineHtml(tag) if tag.starts_with("<br") => push(&mut line, " "),
            Event::Start(Tag::Strong) => line.is_marked |= line.text.is_empty(),
            Event::Start(Tag::Link { dest_url, .. }) => _ = line.link.get_or_insert_with(|| dest_url.to_string()),
            Event::Start(Tag::TableCell) if line.text.is_empty() => line.is_marked = true,
            Event::Start(Tag::TableCell) => push(&mut line, " | "),
            Event::Start(Tag::Heading { level, .. }) => {
                section.end_line(&mut line);
                sections.push(take(&mut section));
                section.level = level as usize;
                if sections.len() > MAX_ENTRIES {
                    return Err(too_many());
                }
            }
            Event::End(TagEnd::Heading(_)) => section.heading = take(&mut line),
            // A heading that is underlined may have several lines, and has no lines below it yet.
            Event::SoftBreak if section.level > 0 && section.heading.number == 0 && section.lines.is_empty() => {
                push(&mut line, " ")
            }
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock)
                if hides_the_rest(&markdown[start + range.start..], range.len()) =>
            {
                let error = Error::new(Code::Malformed, "this line starts code or a comment that does not end");
                return Err(error
                    .at(markdown, start + range.start)
                    .hint("close it, so that the headings below are read"));
            }
            Event::Start(Tag::HtmlBlock) => {
                in_comment = markdown[start + range.start..].trim_start().starts_with("<!--")
            }
            // A heading right below a tag is none, and its id is then reported as not read.
            Event::Html(html) if !in_comment && html.starts_with('#') => {
                section.end_line(&mut line);
                push(&mut line, &html.replacen("# ", "#", 1));
                section.end_line(&mut line);
            }
            Event::Start(Tag::CodeBlock(_)) => {
                section.end_line(&mut line);
                in_code = true;
            }
            Event::Start(Tag::Item) => {
                section.end_line(&mut line);
                line.is_item = true;
            }
            Event::SoftBreak
            | Event::HardBreak
            | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::TableHead | TagEnd::TableRow | TagEnd::CodeBlock) =>
            {
                line.is_code = take(&mut in_code);
                section.end_line(&mut line);
                line.continues = is_soft_break;
            }
            _ => {}
        }
    }
    sections.push(section);
    Ok(sections)
}

impl Section {
    fn end_line(&mut self, line: &mut Line) {
        let line = take(line);
        self.lines.extend((!line.text.trim().is_empty()).then_some(line));
    }
}

/// Whether the block of this length at the start of `rest` is open to the end of the file, and has a heading in it.
fn hides_the_rest(rest: &str, length: usize) -> bool {
    let is_open = |(start, end): (&str, &str)| rest.starts_with(start) && !rest.trim_end().ends_with(end);
    rest.get(length..).is_some_and(|after| after.trim_start().is_empty())
        && [("```", "```"), ("~~~", "~~~"), ("<!--", "-->")].into_iter().any(is_open)
        && rest.contains("\n#")
}

fn front_matter(markdown: &str) -> &str {
    let mut lines = markdown.split_inclusive('\n');
    let is_rule = |line: &str| line.trim_end() == "---";
    let Some(first) = lines.next().filter(|line| is_rule(line)) else { return "" };
    let mut length = first.len();
    for line in lines.take_while(|line| !line.starts_with("##")) {
        length += line.len();
        if is_rule(line) {
            return &markdown[..length];
        }
    }
    ""
}
