//! The block of YAML that may follow a test point.

use alloc::{boxed::Box, string::String};
use core::mem::take;

use saphyr_parser::{Event, Parser};

use crate::model::{Duration, Failure, Text};

#[derive(Default)]
pub struct Diagnostics {
    pub duration: Option<Duration>,
    /// Node marks a `describe` block so.
    pub is_suite: bool,
    /// Node says that a parent failed by itself, and not through its subtests.
    pub is_own_failure: bool,
    failure: Failure,
}

impl Diagnostics {
    /// Takes the plain values at the top level. Producers write YAML that is not always valid, so an error ends the
    /// block, and what came before it is kept.
    pub fn parse(yaml: &str) -> Self {
        let mut found = Self::default();
        let (mut depth, mut key) = (0, None::<String>);
        for (event, _) in Parser::new_from_str(yaml).map_while(Result::ok) {
            match event {
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => (depth, key) = (depth - 1, None),
                Event::Scalar(text, ..) if depth == 1 => match key.take() {
                    Some(key) => found.set(&key, &text),
                    None => key = Some(text.into()),
                },
                Event::Alias(_) => key = None,
                _ => {}
            }
        }
        found
    }

    fn set(&mut self, key: &str, value: &str) {
        let field = match key {
            "duration_ms" => return self.duration = value.parse().ok().and_then(Duration::from_millis),
            "type" => return self.is_suite = value == "suite",
            "failureType" => return self.is_own_failure = value != "subtestsFailed",
            "message" | "error" => &mut self.failure.message,
            "name" => &mut self.failure.error_type,
            "stack" => &mut self.failure.trace,
            "expected" | "wanted" | "expect" => &mut self.failure.expected,
            "actual" | "found" | "got" => &mut self.failure.actual,
            _ => return,
        };
        *field = Text::block(value);
    }

    pub fn failure(&mut self) -> Option<Box<Failure>> {
        (self.failure != Failure::default()).then(|| Box::new(take(&mut self.failure)))
    }
}
