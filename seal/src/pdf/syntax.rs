//! Finds where a value starts and ends, and has lopdf parse it.

use lopdf::{Object, ObjectId, ObjectStream, Stream, dictionary};

use crate::{Error, Result, limits::Budget};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    /// Of an array or a dictionary.
    Open,
    Close,
    NameOrString,
    /// A number or a keyword.
    Word(&'a [u8]),
}

#[derive(Clone)]
pub struct Tokens<'a> {
    bytes: &'a [u8],
    pub position: usize,
    /// How many bytes were read to see whether a number starts a reference.
    pub looked_ahead: usize,
}

/// The bytes of one value.
pub struct Source<'a> {
    bytes: &'a [u8],
    tokens: usize,
    /// The numbers of the objects that it refers to.
    pub references: Vec<u32>,
}

pub fn is_space(byte: u8) -> bool {
    matches!(byte, 0 | b'\t' | b'\n' | 0x0c | b'\r' | b' ')
}

fn is_regular(byte: u8) -> bool {
    !is_space(byte) && !matches!(byte, b'(' | b')' | b'<' | b'>' | b'[' | b']' | b'{' | b'}' | b'/' | b'%')
}

fn unsigned(word: &[u8]) -> Option<usize> {
    word.iter().try_fold(0usize, |sum, &digit| {
        sum.checked_mul(10)?.checked_add(digit.is_ascii_digit().then(|| usize::from(digit - b'0'))?)
    })
}

impl<'a> Tokens<'a> {
    pub fn at(bytes: &'a [u8], position: usize) -> Self {
        Self { bytes, position, looked_ahead: 0 }
    }

    fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.position..).unwrap_or_default()
    }

    fn skip_while(&mut self, test: impl Fn(u8) -> bool) {
        while self.position < self.bytes.len() && test(self.bytes[self.position]) {
            self.position += 1;
        }
    }

    pub fn skip_space(&mut self) {
        self.skip_while(is_space);
    }

    pub fn skip_space_and_comments(&mut self) {
        self.skip_space();
        while self.bytes.get(self.position) == Some(&b'%') {
            self.skip_while(|byte| byte != b'\n' && byte != b'\r');
            self.skip_space();
        }
    }

    /// Skips `text` if it is at exactly this position.
    pub fn skip(&mut self, text: &[u8]) -> bool {
        let found = self.rest().starts_with(text);
        self.position += if found { text.len() } else { 0 };
        found
    }

    pub fn skip_line_end(&mut self) -> bool {
        self.skip(b"\r\n") || self.skip(b"\n") || self.skip(b"\r")
    }

    pub fn expected(&self, what: &str) -> Error {
        Error::damaged(format_args!("{what} is missing at byte {}", self.position))
    }

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_space_and_comments();
        let start = self.position;
        let first = *self.bytes.get(start)?;
        self.position += 1;
        match first {
            b'[' => Some(Token::Open),
            b']' => Some(Token::Close),
            b'<' if self.skip(b"<") => Some(Token::Open),
            b'>' if self.skip(b">") => Some(Token::Close),
            b'<' => {
                self.skip_while(|byte| byte != b'>');
                self.skip(b">").then_some(Token::NameOrString)
            }
            b'(' => self.skip_string().map(|()| Token::NameOrString),
            b'/' => {
                self.skip_while(is_regular);
                Some(Token::NameOrString)
            }
            _ if is_regular(first) => {
                self.skip_while(is_regular);
                Some(Token::Word(&self.bytes[start..self.position]))
            }
            _ => None,
        }
    }

    fn skip_string(&mut self) -> Option<()> {
        let mut depth = 1usize;
        while depth > 0 {
            match self.bytes.get(self.position)? {
                b'\\' => self.position += 1,
                b'(' => depth += 1,
                b')' => depth -= 1,
                _ => {}
            }
            self.position += 1;
        }
        Some(())
    }

    /// Skips the next token if it is `keyword`.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        self.skip_space_and_comments();
        let ends = !self.rest().get(keyword.len()).copied().is_some_and(is_regular);
        ends && self.skip(keyword.as_bytes())
    }

    pub fn expect(&mut self, keyword: &str) -> Result<()> {
        if self.keyword(keyword) { Ok(()) } else { Err(self.expected(&format!("`{keyword}`"))) }
    }

    pub fn number<T: TryFrom<usize>>(&mut self) -> Result<T> {
        self.skip_space_and_comments();
        let (start, rest) = (self.position, self.rest());
        self.skip_while(is_regular);
        let word = Some(&rest[..self.position - start]).filter(|word| !word.is_empty());
        word.and_then(unsigned).and_then(|number| number.try_into().ok()).ok_or_else(|| self.expected("a number"))
    }

    /// Reads the `12 0 obj` that starts an object.
    pub fn object_header(&mut self) -> Result<ObjectId> {
        let id = (self.number()?, self.number()?);
        self.expect("obj").map(|()| id)
    }

    /// Reads the keyword `stream`, if it is next, and gives the position of the stream's data.
    pub fn stream_start(&mut self) -> Result<Option<usize>> {
        if !self.keyword("stream") {
            return Ok(None);
        }
        if self.skip_line_end() { Ok(Some(self.position)) } else { Err(self.expected("a line break")) }
    }

    fn continues_as_reference(&mut self) -> bool {
        let mut ahead = self.clone();
        let found = matches!(ahead.next(), Some(Token::Word(_))) && ahead.keyword("R");
        self.looked_ahead += ahead.position - self.position;
        found
    }

    /// Passes over one value.
    pub fn source(&mut self) -> Result<Source<'a>> {
        self.skip_space_and_comments();
        let start = self.position;
        let (mut depth, mut tokens, mut references) = (0usize, 0, Vec::new());
        let mut last_two = [Token::Open; 2];
        loop {
            let token = self.next().ok_or_else(|| self.expected("the end of a value"))?;
            tokens += 1;
            match (token, last_two[0]) {
                (Token::Open, _) => depth += 1,
                (Token::Close, _) => depth = depth.checked_sub(1).ok_or_else(|| self.expected("a value"))?,
                (Token::Word(b"R"), Token::Word(number)) => {
                    // Some readers take a sign or a number that is too large, and would then find another object.
                    let number = unsigned(number).and_then(|number| u32::try_from(number).ok());
                    references.push(number.ok_or_else(|| self.expected("an object's number"))?);
                }
                // Readers disagree about a number such as `1.5-2`.
                (Token::Word(word), _) if word[1..].contains(&b'-') => return Err(self.expected("a number")),
                _ => {}
            }
            last_two = [last_two[1], token];
            if tokens == 1 && matches!(token, Token::Word(_)) && self.continues_as_reference() {
                continue;
            }
            if depth == 0 && (tokens != 2 || token == Token::Close) {
                return Ok(Source { bytes: &self.bytes[start..self.position], tokens, references });
            }
        }
    }
}

impl Source<'_> {
    /// Refuses a value that readers could take in different ways, such as a dictionary that has a key twice.
    pub fn parse(&self, budget: &Budget) -> Result<Object> {
        budget.parsed_tokens.spend(self.tokens)?;
        // lopdf offers its parser of single values only through an object stream.
        let stream = Stream::new(dictionary! { "N" => 1, "First" => 4 }, [b"1 0 ", self.bytes].concat());
        let value = ObjectStream::new(&stream).ok().and_then(|stream| stream.objects.into_values().next());
        let value = value.filter(|value| count_tokens(value) == self.tokens);
        value.ok_or_else(|| Error::damaged("an object is not well-formed, or has a key twice"))
    }
}

fn count_tokens(value: &Object) -> usize {
    match value {
        Object::Array(items) => 2 + items.iter().map(count_tokens).sum::<usize>(),
        Object::Dictionary(entries) => 2 + entries.iter().map(|(_, value)| 1 + count_tokens(value)).sum::<usize>(),
        Object::Reference(_) => 3,
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Object> {
        Tokens::at(text.as_bytes(), 0).source()?.parse(&Budget::default())
    }

    #[test]
    fn a_value_ends_where_its_syntax_does() {
        for value in ["12", "12 0 R", "[]", "<<>>", "<</A(a \\) (>>) 7 0 R)/B<3e>% ]\n/C[null]>>", "/Name"] {
            let text = format!("{value} endobj 13 0 R");
            let source = Tokens::at(text.as_bytes(), 0).source().unwrap();
            assert_eq!(source.bytes, value.as_bytes());
            assert!(source.parse(&Budget::default()).is_ok(), "{value}");
        }
    }

    #[test]
    fn references_are_found_outside_strings_and_comments() {
        let source = Tokens::at(b"<</A 1 0 R/B[2 0 R(3 0 R)4 % 5 0 R\n0 R]>>", 0).source().unwrap();
        assert_eq!(source.references, [1, 2, 4]);
    }

    #[test]
    fn ambiguous_and_unfinished_values_are_refused() {
        let deep = "[".repeat(100_000) + &"]".repeat(100_000);
        let twice = ["<</A 1/A 2>>", "<</A 1/#41 2>>", "[<</A 1/A 1>>]"];
        for text in twice.into_iter().chain(["[1.5-2]", "[5 0R]", "[+5 0 R]", "[1>>", "]", "(a\\", "<a", "", &deep]) {
            assert!(parse(text).is_err(), "{text:.40}");
        }
    }
}
