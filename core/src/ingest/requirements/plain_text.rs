//! Turns HTML into plain text, with a line for each paragraph, item and row.

use pulldown_cmark::{Event, Parser};

use crate::model::Text;

/// A text that has one of these is HTML. Others, such as `<name>` and `a < b`, are meant as they stand.
const SIGNS_OF_HTML: &[&str] =
    &["</div>", "</p>", "</span>", "</li>", "</td>", "</b>", "</i>", "</strong>", "</a>", "<br>", "<br/>", "<br />"];

#[derive(Default)]
pub struct PlainText {
    text: String,
    /// White space was passed since the last character.
    has_space: bool,
    /// How many elements are open whose text is not shown, or is struck out.
    hidden: usize,
}

impl PlainText {
    pub fn tag(&mut self, name: &str, is_start: bool) {
        match name {
            "style" | "script" | "del" | "s" | "strike" => {
                self.hidden = if is_start { self.hidden + 1 } else { self.hidden.saturating_sub(1) }
            }
            "br" | "hr" | "p" | "div" | "tr" | "li" | "ul" | "ol" | "dt" | "dd" | "table" | "pre" | "blockquote"
            | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                if !self.is_at_line_start() {
                    self.text.push('\n');
                }
                if is_start && name == "li" {
                    self.text.push_str("- ");
                }
            }
            "td" | "th" if is_start && !self.is_at_line_start() => self.push(" | "),
            // Without it, 10³ would read 103.
            "sup" if is_start => self.push("^"),
            _ => {}
        }
    }

    pub fn push(&mut self, text: &str) {
        for character in text.chars().filter(|_| self.hidden == 0) {
            if character.is_whitespace() {
                self.has_space = true;
                continue;
            } else if std::mem::take(&mut self.has_space) && !self.text.is_empty() && !self.text.ends_with(['\n', ' '])
            {
                self.text.push(' ');
            }
            self.text.push(character);
        }
    }

    pub fn finish(self) -> Option<Text> {
        Text::trimmed(&self.text)
    }

    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n') || self.text.ends_with("\n- ") || self.text == "- "
    }

    fn push_escaped(&mut self, text: &str) {
        let mut pieces = text.split('&');
        self.push(pieces.next().unwrap_or_default());
        for piece in pieces {
            let is_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'#');
            let (name, rest) =
                piece.split_at(piece.find(';').filter(|end| is_name(&piece[..*end])).map_or(0, |end| end + 1));
            // The Markdown parser knows all of HTML's entities.
            for event in Parser::new(&format!("&{name}")) {
                if let Event::Text(character) = event {
                    self.push(&character);
                }
            }
            self.push(rest);
        }
    }
}

/// The plain text of a cell that may be HTML, as the descriptions of Azure DevOps are.
pub fn of_cell(text: &Text) -> Option<Text> {
    if !text.contains('<') || !SIGNS_OF_HTML.iter().any(|sign| text.contains(sign)) {
        return Some(text.clone());
    }
    let (mut plain, mut pieces) = (PlainText::default(), text.split('<'));
    plain.push_escaped(pieces.next().unwrap_or_default());
    for piece in pieces {
        let starts_tag = piece.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/' || c == '!');
        match piece.split_once('>').filter(|_| starts_tag) {
            Some((tag, rest)) => {
                let name = tag.trim_start_matches('/').split([' ', '\n', '/']).next().unwrap_or_default();
                plain.tag(&name.to_ascii_lowercase(), !tag.starts_with('/'));
                plain.push_escaped(rest);
            }
            None => ["<", piece].into_iter().for_each(|text| plain.push_escaped(text)),
        }
    }
    plain.finish()
}
