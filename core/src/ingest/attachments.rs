//! Finds the files that results refer to. It never looks outside the input.

use alloc::{string::String, vec::Vec};

use hashbrown::HashSet;

use crate::{
    base::{Tree, Workers, settings::Limits, workers::CHUNK},
    ingest::{
        Shard,
        formats::{bundle, playwright, shared::annotations::is_web_address},
    },
    model::{
        Attachment, Content, Execution, List, Source, SourceState, Text, Warning, file_name,
        walk::{EachAttachmentList, Walk, each_attachment},
    },
};

/// Looks up every attachment of `shards` in `tree`. Returns the paths of the files that were found.
pub fn resolve(shards: &mut Vec<Shard>, tree: &dyn Tree, workers: &dyn Workers) -> Vec<String> {
    // Two bundles may each contain a file with the same name, so their paths in the tree are used to tell them apart.
    let several = shards.len() > 1;
    let resolve_list = |list: &mut List<Attachment>, source: &str, found: &mut Vec<String>| {
        resolve_list(list, source, tree);
        for attachment in list.iter_mut() {
            if let Content::File(path) = &attachment.content {
                found.push(path.clone());
                if several && bundle::is_manifest(source) {
                    attachment.path = Some(Text::new(path));
                }
            }
        }
    };
    let readable =
        shards.iter_mut().filter_map(|shard| Some((&*shard.path, &mut shard.results.as_mut().ok()?.execution)));
    let (mut jobs, mut test_files, mut execution_files) = (Vec::new(), Vec::new(), Vec::new());
    for (path, execution) in readable {
        resolve_list(&mut execution.attachments, path, &mut execution_files);
        execution
            .suites
            .walk(&mut EachAttachmentList(|list: &mut List<Attachment>| resolve_list(list, path, &mut test_files)));
        jobs.extend(execution.runs.chunks_mut(CHUNK).map(|runs| (path, runs)));
    }
    let found = workers.map(jobs, |(path, runs)| {
        let mut found = Vec::new();
        runs.walk(&mut EachAttachmentList(|list: &mut List<Attachment>| resolve_list(list, path, &mut found)));
        found
    });
    test_files.extend(found.into_iter().flatten());
    // A file of no known format, such as an empty `response.json`, is treated as a damaged result file unless a test
    // attached it.
    if shards.iter().any(|shard| shard.source.format.is_none()) {
        let attached: HashSet<_> = test_files.iter().collect();
        shards.retain(|shard| shard.source.format.is_some() || !attached.contains(&shard.path));
    }
    test_files.append(&mut execution_files);
    test_files
}

/// The paths in `tree` of the attachments of `shard` whose file names pass `wanted`.
#[cfg(feature = "std")]
pub(crate) fn referenced(shard: &mut Shard, tree: &dyn Tree, wanted: &dyn Fn(&str) -> bool) -> Vec<String> {
    let (folder, mut found) = (shard.path.rsplit_once('/').map_or("", |(folder, _)| folder), Vec::new());
    if let Ok(results) = &mut shard.results {
        each_attachment(&mut results.execution, |attachment| {
            let reference = attachment.path.as_deref().filter(|path| wanted(file_name(path)));
            found.extend(reference.and_then(|reference| find_file(reference, folder, tree)).map(|(path, _)| path));
        });
    }
    found
}

/// Looks up each attachment in `tree`, and fills in its name and media type. `source` is the path of the result file.
fn resolve_list(list: &mut List<Attachment>, source: &str, tree: &dyn Tree) {
    let folder = source.rsplit_once('/').map_or("", |(folder, _)| folder);
    list.retain(|attachment| !holds_test_source(attachment));
    for attachment in list.iter_mut() {
        let reference = attachment.path.clone().unwrap_or_default();
        if reference.starts_with("data:") {
            let inline = Attachment::from_data_url(&reference).unwrap_or_default();
            *attachment = Attachment {
                name: attachment.name.take().or(Some("attachment".into())),
                url: attachment.url.take(),
                ..inline
            };
        } else if is_web_address(&reference) {
            attachment.url = attachment.path.take();
        } else if bundle::is_manifest(source) {
            // Keep the path and size from the export: the file in the bundle is masked, so its size may differ.
            let path = bundle::locate(source, &reference);
            if let Some(size) = tree.size(&path) {
                (attachment.size, attachment.content) = (attachment.size.or(Some(size)), Content::File(path));
            }
        } else if attachment.content == Content::Missing
            && let Some((path, size)) = find_file(&reference, folder, tree)
        {
            (attachment.path, attachment.size) = (Some(path.as_str().into()), Some(size));
            attachment.content = Content::File(path);
        }
        let address = attachment.url.as_deref().and_then(|url| url.split(['?', '#']).next());
        let name = file_name(attachment.path.as_deref().or(address).unwrap_or_default());
        attachment.media_type = attachment.media_type.take().or_else(|| Attachment::media_type_of(name).map(Text::new));
        attachment.name = attachment.name.take().or_else(|| Text::trimmed(name));
    }
}

/// Playwright's `error-context.md` quotes the test's source, which a report must not pass on.
fn holds_test_source(attachment: &Attachment) -> bool {
    let file = attachment.path.as_deref().map(file_name);
    [file, attachment.name.as_deref()]
        .into_iter()
        .flatten()
        .any(|name| name.starts_with("error-context") && (name.ends_with(".md") || !name.contains('.')))
}

/// Finds the file that `reference` names, and returns its path and size.
///
/// Recorded paths no longer match once a CI artifact is downloaded, so the longest suffix of `reference` that exists is
/// used. It is looked for in `folder`, that of the result file, and then in each parent folder.
fn find_file(reference: &str, folder: &str, tree: &dyn Tree) -> Option<(String, u64)> {
    let split = |path| str::split(path, ['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let folder: Vec<&str> = split(folder).collect();
    let (mut parts, mut up) = (Vec::new(), 0);
    for part in split(reference) {
        match part {
            ".." => up += usize::from(parts.pop().is_none()),
            _ => parts.push(part),
        }
    }
    let try_path = |depth: usize, end: &[&str]| {
        let path = [&folder[..depth], end].concat().join("/");
        tree.size(&path).map(|size| (path, size))
    };
    if let Some(found) =
        folder.len().checked_sub(up).filter(|_| !parts.is_empty()).and_then(|depth| try_path(depth, &parts))
    {
        return Some(found);
    }
    // Try at most 24 components: real paths are no deeper, and each costs a lookup in the tree.
    (parts.len().saturating_sub(24)..parts.len()).find_map(|skipped| {
        // A suffix that is only the file name is not tried in parent folders, where it could be another test's file.
        let highest = if skipped > 0 && skipped + 1 == parts.len() { folder.len() } else { 0 };
        (highest..=folder.len()).rev().find_map(|depth| try_path(depth, &parts[skipped..]))
    })
}

/// Whether `source` is a readable JUnit file. Only those are attached to the execution: other formats contain typed
/// values and test source, which masking would not find.
pub fn is_junit(source: &Source) -> bool {
    source.state != SourceState::Unreadable && source.format.as_deref() == Some("junit")
}

pub fn junit_paths(execution: &Execution) -> HashSet<Text> {
    execution.sources.iter().filter(|source| is_junit(source)).map(|source| source.path.clone()).collect()
}

/// The attachments whose bytes are available, without duplicates.
pub fn available_attachments(execution: &mut Execution) -> Vec<Attachment> {
    let (mut seen, mut kept) = (HashSet::new(), Vec::new());
    each_attachment(execution, |attachment| {
        let key = || (attachment.path.clone(), attachment.content.file().map(String::from));
        if attachment.content != Content::Missing && attachment.path.is_some() && seen.insert(key()) {
            kept.push(attachment.clone());
        }
    });
    kept
}

/// The actual size of the attachment's bytes, which may differ from the size that an export states.
pub fn stored_size(attachment: &Attachment, tree: &dyn Tree) -> Option<u64> {
    match &attachment.content {
        Content::Missing => None,
        Content::File(path) => tree.size(path).or(attachment.size.filter(|_| attachment.from_trace)),
        Content::Inline(bytes) => Some(bytes.len() as u64),
    }
}

/// Warns about attachments that were not found, and enforces the limit on their total size. Returns the attachments
/// that are kept, without duplicates.
///
/// `left_out` is the size of the input's other files, which counts towards the limit. If the limit is exceeded, the
/// traces are dropped and their frames kept. If that is not enough, all attachments except the JUnit files are dropped.
pub fn check_and_limit(
    execution: &mut Execution,
    tree: &dyn Tree,
    left_out: u64,
    is_reimport: bool,
    limits: &Limits,
) -> Vec<Attachment> {
    let junit = junit_paths(execution);
    let is_junit = |attachment: &Attachment| attachment.path.as_ref().is_some_and(|path| junit.contains(path));
    let (mut seen, mut missing, mut kept) = (HashSet::new(), Vec::new(), Vec::new());
    each_attachment(execution, |attachment| {
        if let Some(path) = attachment
            .path
            .clone()
            .filter(|path| seen.insert((path.clone(), attachment.content.file().map(String::from))))
        {
            match (&attachment.content, attachment.size) {
                // An export records which files were kept when it was made, so importing it adds no warning.
                (Content::Missing, Some(_)) => {}
                (Content::Missing, None) if is_reimport => {}
                (Content::Missing, None) => missing.push(path),
                _ => kept.push(attachment.clone()),
            }
        }
    });
    if let [first, rest @ ..] = &missing[..] {
        execution.warnings.push(Warning::MissingAttachments { file: first.clone(), more: rest.len() as u64 });
    }
    // An export can claim that any file is a JUnit file, so only those within the limit on result files are exempt.
    let exempt =
        |attachment: &Attachment, size: u64| is_junit(attachment) && size <= u64::from(limits.result_file_mib) << 20;
    let fit = |stays: &dyn Fn(&Attachment) -> bool, others: u64| {
        let size = |attachment| stored_size(attachment, tree).filter(|size| !exempt(attachment, *size));
        let sizes = kept.iter().filter(|attachment| stays(attachment)).filter_map(size);
        sizes.fold(others, u64::saturating_add) <= u64::from(limits.attachments_mib) << 20
    };
    let is_no_trace = |attachment: &Attachment| !playwright::is_trace(attachment);
    let is_exempt =
        |attachment: &Attachment| stored_size(attachment, tree).is_some_and(|size| exempt(attachment, size));
    let limit_mib = limits.attachments_mib;
    let (warning, stays): (_, &dyn Fn(&Attachment) -> bool) = if fit(&|_| true, left_out) {
        return kept;
    } else if kept.iter().any(|attachment| attachment.from_trace) && fit(&is_no_trace, 0) {
        (Warning::TracesPastLimit { limit_mib }, &is_no_trace)
    } else {
        (Warning::AttachmentsPastLimit { limit_mib }, &is_exempt)
    };
    execution.warnings.push(warning);
    execution.attachments.retain(stays);
    kept.retain(stays);
    each_attachment(execution, |attachment| {
        if !stays(attachment) {
            (attachment.content, attachment.size) = (Content::Missing, None);
        }
    });
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Tree for &[&str] {
        fn size(&self, path: &str) -> Option<u64> {
            self.contains(&path).then_some(1)
        }
    }

    #[test]
    fn finds_a_file_by_the_longest_end_of_its_path() {
        let tree: &[&str] = &["reports/a.png", "reports/shots/a.png", "shots/b.png", "c.png"];
        for (reference, found) in [
            ("a.png", Some("reports/a.png")),
            ("./shots/x/../a.png", Some("reports/shots/a.png")),
            ("../shots/b.png", Some("shots/b.png")),
            ("shots/b.png", Some("shots/b.png")),
            ("/builds/acme/shots/a.png", Some("reports/shots/a.png")),
            (r"C:\agent\_work\shots\b.png", Some("shots/b.png")),
            ("file:///builds/acme/shots/b.png", Some("shots/b.png")),
            ("/builds/other-test/c.png", None),
            ("../../../outside/secret.png", None),
            ("..", None),
        ] {
            assert_eq!(find_file(reference, "reports", &tree).map(|found| found.0).as_deref(), found, "{reference}");
        }
    }
}
