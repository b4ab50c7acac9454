//! A visitor over every value in the model, for the stages that must not miss one: masking, ids and attachments.
//!
//! Each type is destructured field by field, so a new field does not compile until it is listed here.

use alloc::{boxed::Box, vec::Vec};

use super::*;

pub trait Visitor {
    /// Called before a field's value, unless it is unknown or empty.
    fn field(&mut self, _name: &'static str) {}

    /// Returns a replacement, if the text is to change.
    fn text(&mut self, _text: &Text) -> Option<Text> {
        None
    }

    /// Like [`Self::text`], for a value with a user-defined name, such as a property or a database column.
    fn named(&mut self, _name: &str, value: &Text) -> Option<Text> {
        self.text(value)
    }

    fn number(&mut self, _number: u64) {}

    fn time(&mut self, _time: &mut Option<Timestamp>) {}

    /// Called before the fields of a failure.
    fn failure(&mut self, _failure: &mut Failure) {}

    /// Called before the fields of a step.
    fn step(&mut self, _step: &mut Step) {}

    /// Called with a list of attachments, before each of them is visited.
    fn attachments(&mut self, _attachments: &mut List<Attachment>) {}
}

pub trait Walk {
    fn walk(&mut self, visitor: &mut impl Visitor);

    fn is_absent(&self) -> bool {
        false
    }
}

#[inline]
fn field(name: &'static str, value: &mut impl Walk, visitor: &mut impl Visitor) {
    if !value.is_absent() {
        visitor.field(name);
        value.walk(visitor);
    }
}

/// Implements [`Walk`] for structs. Syntax: `Type { walked fields; skipped fields } => visitor_method(field)`.
macro_rules! records {
    ($($name:ident { $($field:ident),* $(; $($skipped:ident),*)? } $(=> $hook:ident($($argument:ident)?))?)*) => {$(
        impl Walk for $name {
            fn walk(&mut self, visitor: &mut impl Visitor) {
                $(visitor.$hook(&mut (*self)$(.$argument)?);)?
                let Self { $($field,)* $($($skipped: _,)*)? } = self;
                $(field(stringify!($field), $field, visitor);)*
                visitor.field("");
            }
        }
    )*};
}

records! {
    Run {
        name, status, suite, class_name, variant, file, version, started_at, duration, failure, skip_reason, cautions,
        owner, private, tags, properties, links, attempts, steps, rows, variables, database_checks, attachments,
        stdout, stderr, narrative, cost; zone_assumed
    } => attachments(attachments)
    Attempt { status, started_at, duration, failure, steps, attachments, stdout, stderr } => attachments(attachments)
    Suite { path, started_at, properties, attachments, stdout, stderr } => attachments(attachments)
    Step {
        title, target, status, duration, expected, actual, typed_value, retries, fallback_locator, healing, soft,
        failure, attachments, steps
    } => step()
    Failure { class, error_type, message, trace, expected, actual, suggestion } => failure()
    Row { status, values, duration, failure, skip_reason, steps }
    Suggestion { text, model }
    Healing { from, to }
    Link { kind, name, url }
    Narrative { markdown, writer }
    Writer { name, model, written_at, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens }
    Cost { execution, report, total }
    Attachment { name, media_type, path, url; size, sha256, masked, from_trace, content }
    Labels { name, release, environment, device, commit, branch, build, build_url, trigger, plan, model, app_version, tester }
    Runner { name, version }
    Source { path; format, state, size, sha256 }
}

/// Walks every field except the runs, which the stages split among the workers.
impl Walk for Execution {
    fn walk(&mut self, visitor: &mut impl Visitor) {
        let Self {
            labels,
            started_at,
            started_at_assumed,
            zone_assumed: _,
            ended_at,
            duration,
            ending,
            exit_code,
            log,
            warnings,
            runners,
            sources,
            attachments,
            suites,
            runs: _,
        } = self;
        field("labels", labels, visitor);
        if !*started_at_assumed {
            field("started_at", started_at, visitor);
        }
        field("ended_at", ended_at, visitor);
        field("duration", duration, visitor);
        field("ending", ending, visitor);
        field("exit_code", exit_code, visitor);
        field("log", log, visitor);
        field("warnings", warnings, visitor);
        field("runners", runners, visitor);
        field("sources", sources, visitor);
        field("attachments", attachments, visitor);
        field("suites", suites, visitor);
    }
}

/// Implements [`Walk`] for [`Warning`]. Syntax: `Variant { walked fields; skipped fields }`.
macro_rules! warnings {
    ($($variant:ident { $($field:ident),* $(; $($skipped:ident),*)? })*) => {
        impl Walk for Warning {
            fn walk(&mut self, visitor: &mut impl Visitor) {
                match self {$(
                    Self::$variant { $($field,)* $($($skipped: _,)*)? } => { $($field.walk(visitor);)* }
                )*}
            }
        }
    };
}

warnings! {
    Unreadable { file, cause; line }
    UnreadFormat { file; format, option, failed }
    MissingShards { ; found, expected }
    OneShard { ; number, total }
    OnlyTraces {}
    UnreadTraces { file; reason, more }
    FramesWithheld { test; more }
    TracesPastLimit { ; limit_mib }
    MissingTests { ; found, expected }
    MissingJobs { ; found, expected }
    WaitingForJobs { ; found, expected }
    JobCutOff { job }
    StatedFailures { file, suite, quote; stated, shown }
    StatedTests { file, suite; stated, shown }
    RunnerError { file, quote }
    Interrupted { file }
    FlakyForbidden { file; tests }
    PartCrashed { file; ending, exit_code }
    DifferentReleases { releases }
    MarkedInconclusive {}
    Edited { file, attachment; more }
    CauseWithheld {}
    EarlierExport { file; tests, beside_originals }
    Disagreement { file, test; more }
    Skipped { files; reason, more }
    DamagedText { file; encoding }
    UnreadableDuration { text }
    AmbiguousDuration { text }
    StartsInFuture {}
    TooManyFixtures {}
    MissingAttachments { file; more }
    ReplacedAttachments { file; more }
    UnreadableAttachments { file; count }
    UnmaskableFiles { file; count }
    AttachmentsPastLimit { ; limit_mib }
    AttachmentsRefused { cause }
    NotInBundle { file }
    ImageMissing { file }
    ImageDamaged { file }
    ImageTooLarge { file; max_pixels }
    StyleSheetAddress { url }
    CommandNotStarted { program, cause }
    AlreadyPublished {}
    PrivateTests { ; counts }
    AttachmentsExpired { ; day }
    LogExpired { ; day }
    Sentence { message; code }
}

impl Walk for Property {
    fn walk(&mut self, visitor: &mut impl Visitor) {
        let Self { name, value } = self;
        walk_named(name, value, visitor);
        name.walk(visitor);
    }
}

impl Walk for DatabaseCheck {
    fn walk(&mut self, visitor: &mut impl Visitor) {
        let Self { name, status, query, expected, actual, columns, rows } = self;
        field("name", name, visitor);
        field("status", status, visitor);
        field("query", query, visitor);
        field("expected", expected, visitor);
        field("actual", actual, visitor);
        for row in rows.iter_mut() {
            visitor.field("row");
            for (index, value) in row.iter_mut().enumerate() {
                walk_named(columns.get(index).map_or("", |column| column), value, visitor);
            }
        }
        field("columns", columns, visitor);
    }
}

fn walk_named(name: &str, value: &mut Option<Text>, visitor: &mut impl Visitor) {
    visitor.field("value");
    if let Some(replacement) = value.as_ref().and_then(|value| visitor.named(name, value)) {
        *value = Some(replacement);
    }
}

impl Walk for Text {
    fn walk(&mut self, visitor: &mut impl Visitor) {
        if let Some(replacement) = visitor.text(self) {
            *self = replacement;
        }
    }
}

impl<const RELEASE: bool> Walk for Label<RELEASE> {
    fn walk(&mut self, visitor: &mut impl Visitor) {
        self.0.walk(visitor);
    }
}

/// A path is shared between runs, so it is copied only if the visitor changes it.
impl Walk for SuitePath {
    fn walk(&mut self, visitor: &mut impl Visitor) {
        for index in 0..self.len() {
            if let Some(replacement) = visitor.text(&self[index]) {
                let mut names = self.to_vec();
                names[index] = replacement;
                *self = names.into_iter().collect();
            }
        }
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }
}

impl Walk for Option<Timestamp> {
    fn walk(&mut self, visitor: &mut impl Visitor) {
        visitor.time(self);
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<T: Walk> Walk for Option<T> {
    fn walk(&mut self, visitor: &mut impl Visitor) {
        if let Some(value) = self {
            value.walk(visitor);
        }
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<T: Walk> Walk for Box<T> {
    fn walk(&mut self, visitor: &mut impl Visitor) {
        (**self).walk(visitor);
    }
}

impl<T: Walk> Walk for [T] {
    fn walk(&mut self, visitor: &mut impl Visitor) {
        self.iter_mut().for_each(|item| item.walk(visitor));
    }
}

macro_rules! lists {
    ($($list:ident),*) => {$(
        impl<T: Walk> Walk for $list<T> {
            fn walk(&mut self, visitor: &mut impl Visitor) {
                (**self).walk(visitor);
            }

            fn is_absent(&self) -> bool {
                self.is_empty()
            }
        }
    )*};
}

lists!(List, Vec);

macro_rules! numbers {
    ($($name:ty: |$value:ident| $number:expr,)*) => {$(
        impl Walk for $name {
            fn walk(&mut self, visitor: &mut impl Visitor) {
                let $value = *self;
                visitor.number($number);
            }
        }
    )*};
}

numbers! {
    u64: |value| value,
    u32: |value| value.into(),
    i32: |value| value.cast_unsigned().into(),
    f64: |value| value.to_bits(),
    Duration: |value| value.micros(),
    Status: |value| value as u64,
    StepStatus: |value| value as u64,
    Caution: |value| value as u64,
    FailureClass: |value| value as u64,
    Ending: |value| value as u64,
}

/// `false` counts as absent, so that adding a flag to the model does not change existing ids.
impl Walk for bool {
    fn walk(&mut self, _: &mut impl Visitor) {}

    fn is_absent(&self) -> bool {
        !self
    }
}

/// Calls a function with each list of attachments.
pub(crate) struct EachAttachmentList<F>(pub F);

impl<F: FnMut(&mut List<Attachment>)> Visitor for EachAttachmentList<F> {
    fn attachments(&mut self, attachments: &mut List<Attachment>) {
        if !attachments.is_empty() {
            (self.0)(attachments);
        }
    }

    fn step(&mut self, step: &mut Step) {
        self.attachments(&mut step.attachments);
    }
}

pub(crate) fn each_attachment(execution: &mut Execution, mut visit: impl FnMut(&mut Attachment)) {
    let mut visitor = EachAttachmentList(|list: &mut List<Attachment>| list.iter_mut().for_each(&mut visit));
    execution.suites.walk(&mut visitor);
    execution.runs.walk(&mut visitor);
    visitor.attachments(&mut execution.attachments);
}
