//! The entry in the settings that would accept a failure.

use alloc::{format, string::String, vec::Vec};

use crate::model::TestKey;

pub fn known_issue_entry(test: &TestKey, message: Option<&str>) -> String {
    let path = test.place().last().into_iter().chain([&*test.title()]).collect::<Vec<_>>().join(" > ");
    let headline = message.and_then(|message| message.trim().lines().next());
    let message =
        headline.map(|line| format!("message = {}\n", quoted(line.chars().take(72).collect::<String>().trim())));
    format!(
        "[[known-issues]]\ntest = {}\n{}link = \"https://tracker.example.com/123\"\n# until = YYYY-MM-DD",
        quoted(&path),
        message.unwrap_or_default(),
    )
}

/// Quotes text for TOML. Cleaned text has no control characters, so its JSON string is also a valid TOML string. CI
/// systems run what follows `##` in a log as a command, so that is escaped too.
fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default().replace("##", "\\u0023\\u0023")
}
