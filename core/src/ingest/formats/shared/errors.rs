//! Splits an error that a runner printed into its message and its trace.

use alloc::{boxed::Box, vec::Vec};

use crate::model::{Failure, Text};

/// The message of an error: the lines before its stack trace.
pub fn message(error: &str) -> Option<Text> {
    let is_frame = |line: &str| line.trim_start().starts_with("at ") || line.contains(":in ");
    Text::trimmed(&error.lines().take_while(|line| !is_frame(line)).collect::<Vec<_>>().join("\n"))
}

/// A failure with this message and no trace.
pub fn with_message(message: Option<Text>) -> Option<Box<Failure>> {
    Some(Box::new(Failure { message, ..Failure::default() }))
}

/// The failure that `error` describes. It has a trace only if there is more than the message.
pub fn from_text(error: &str) -> Option<Box<Failure>> {
    let (message, whole) = (message(error), Text::block(error)?);
    let trace = Some(whole).filter(|whole| Some(whole.trim()) != message.as_deref());
    Some(Box::new(Failure { message, trace, ..Failure::default() }))
}
