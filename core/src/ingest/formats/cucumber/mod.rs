//! Cucumber's two formats: the older JSON, and messages. A scenario is one test.

mod gherkin;
pub mod json;
pub mod messages;
mod scenario;
