//! An execution's details without its tests: log, test group output, attachments and result files. The app lists the
//! tests itself.

use alloc::{string::ToString, vec, vec::Vec};

use super::{Builder, Depth, sources};
use crate::{
    analysis::group_by_suite,
    base::Export,
    ingest::Report,
    present::{
        document::{Block, Document},
        language::Language,
    },
};

pub(crate) fn execution_details<'a>(language: &'a Language, report: &Report, export: &'a Export) -> Document<'a> {
    let execution = report.execution();
    let mut builder = Builder::new(language, export, Depth::Full);
    let mut blocks = vec![builder.band(report, None)];
    let suites = group_by_suite(execution).iter().flat_map(|group| builder.suite_evidence(report, group)).collect();
    let files = builder.shared_attachments(&execution.attachments);
    let log = execution.log.iter().map(|log| Block::code(language, None, log, 2000)).collect();
    for (title, mut content) in
        [(language.get("Log"), log), (language.get("Suites"), suites), (language.get("Attachments"), files)]
    {
        blocks.extend((!Vec::is_empty(&content)).then(|| Block::heading(1, title)));
        blocks.append(&mut content);
    }
    blocks.append(&mut sources(language, &execution.sources));
    builder.finish(
        language.get("Execution"),
        language.supplied(execution.labels.name()),
        report.id().to_string(),
        &execution.labels,
        blocks.into(),
    )
}
