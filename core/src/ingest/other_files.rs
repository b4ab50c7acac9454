//! Attaches the files that belong to the execution as a whole, and searches attachments for secrets.

use alloc::{string::String, vec::Vec};

use hashbrown::{HashMap, HashSet};

use super::attachments::{junit_paths, stored_size};
use crate::{
    base::{Tree, Workers, settings::Limits},
    ingest::formats::playwright,
    ingest::mask::{FileToMask, FoundSecret, Masker, Secret, is_plain, looks_random},
    model::{
        Attachment, Content, Execution, List, Text, file_name,
        walk::{EachAttachmentList, Walk},
    },
};

/// Paths and sizes.
type Pages = Vec<(String, u64)>;

/// The limit on tests times secrets for one file. Above it, the file's secrets are masked in every test.
const MAX_PAIRS: usize = 100_000;

/// Attaches the JUnit files at `junit`, and the files that no result refers to. Returns the size of those left out,
/// and the pages among them.
pub fn attach(execution: &mut Execution, junit: Vec<String>, referenced: &[String], tree: &dyn Tree) -> (u64, Pages) {
    let mut rest = tree.unreferenced_files(&referenced.iter().map(String::as_str).collect::<Vec<_>>());
    super::cypress::attach_screenshots(&mut execution.runs, &mut rest.kept);
    let junit = junit.into_iter().filter_map(|path| Some((tree.size(&path)?, path)));
    let junit = junit.map(|(size, path)| (path, size, Some("application/xml")));
    let others = rest.kept.into_iter().map(|(path, size)| {
        let media_type = Attachment::media_type_of(&path);
        (path, size, media_type)
    });
    let found = execution.attachments.iter().filter(|attachment| attachment.content != Content::Missing);
    let mut seen: HashSet<_> = found.filter_map(|attachment| attachment.path.clone()).collect();
    for (path, size, media_type) in junit.chain(others) {
        if seen.insert(Text::new(&path)) {
            execution.attachments.push(Attachment {
                name: Text::trimmed(file_name(&path)),
                media_type: media_type.map(Text::new),
                path: Some(Text::new(&path)),
                url: None,
                size: Some(size),
                sha256: None,
                masked: false,
                from_trace: false,
                content: Content::File(path),
            });
        }
    }
    (rest.left_out, rest.pages)
}

/// A file to search, with the names of the tests that attach it.
struct FileToSearch {
    attachment: Attachment,
    tests: Vec<Text>,
    /// No test or suite attaches it.
    is_unreferenced: bool,
    is_page: bool,
}

/// Searches attachments and Playwright's reports for secrets. A log may identify a secret that appears in the results
/// without its name, and only a trace shows that a field was a password field.
pub fn secrets(
    execution: &mut Execution,
    pages: Pages,
    tree: &dyn Tree,
    masker: &Masker,
    limits: &Limits,
    workers: &dyn Workers,
) -> Vec<Secret> {
    let mut files = files_to_search(execution);
    // Playwright's HTML report has a copy of each trace, so skip a zip with the same size as an attachment.
    let sizes: HashSet<_> = files.iter().filter_map(|file| stored_size(&file.attachment, tree)).collect();
    let pages = pages
        .into_iter()
        .filter(|(path, size)| may_be_playwrights(path) && !(path.ends_with(".zip") && sizes.contains(size)));
    files.extend(pages.map(|(path, _)| FileToSearch {
        attachment: Attachment { content: Content::File(path), ..Attachment::default() },
        tests: Vec::new(),
        is_unreferenced: true,
        is_page: true,
    }));
    let mut left = u64::from(limits.attachments_mib) << 20;
    files.retain(|file| {
        // A trace's steps are shown even if it is past the limit, so its secrets have to be known.
        let size = stored_size(&file.attachment, tree)
            .map(|size| if playwright::is_trace(&file.attachment) { 0 } else { size });
        size.and_then(|size| left.checked_sub(size)).map(|less| left = less).is_some()
    });
    let found = workers.map(files, |file| {
        let read;
        let bytes = match &file.attachment.content {
            Content::Inline(bytes) => bytes,
            content => {
                read = tree.bytes(content.file()?)?;
                &read
            }
        };
        let page = file.attachment.content.file().filter(|_| file.is_page).map(|path| FileToMask::page(path, bytes));
        Some(file.assign_to_tests(
            masker.secrets_in_file(&page.unwrap_or_else(|| FileToMask::attached(&file.attachment, bytes))),
        ))
    });
    found.into_iter().flatten().flatten().collect()
}

/// Every attachment that may contain text, except the JUnit files, whose content is already in the results.
fn files_to_search(execution: &mut Execution) -> Vec<FileToSearch> {
    let (junit, mut places, mut files) = (junit_paths(execution), HashMap::new(), Vec::new());
    let mut add = |list: &mut List<Attachment>, test: Option<&Text>, is_unreferenced| {
        for attachment in list.iter().filter(|attachment| !attachment.is_image_or_video()) {
            let Some(path) = attachment.path.as_ref().filter(|path| !junit.contains(*path)) else { continue };
            let place =
                *places.entry((path.clone(), attachment.content.file().map(String::from))).or_insert_with(|| {
                    files.push(FileToSearch {
                        attachment: attachment.clone(),
                        tests: Vec::new(),
                        is_unreferenced,
                        is_page: false,
                    });
                    files.len() - 1
                });
            files[place].tests.extend(test.cloned());
        }
    };
    for run in &mut execution.runs {
        let name = run.name.clone();
        run.walk(&mut EachAttachmentList(|list: &mut List<Attachment>| add(list, Some(&name), false)));
    }
    execution.suites.walk(&mut EachAttachmentList(|list: &mut List<Attachment>| add(list, None, false)));
    add(&mut execution.attachments, None, true);
    files
}

/// Whether the path is named like Playwright's HTML report, a trace or a blob report.
fn may_be_playwrights(path: &str) -> bool {
    let name = file_name(path);
    let is_in_report = path.rsplit('/').nth(1) == Some("data");
    name == "index.html"
        || (name.ends_with(".zip") && (is_in_report || name.contains("trace") || name.starts_with("report")))
}

impl FileToSearch {
    fn assign_to_tests(&self, found: Vec<FoundSecret>) -> Vec<Secret> {
        let is_shared_widely = found.len().saturating_mul(self.tests.len()) > MAX_PAIRS;
        let mut secrets = Vec::new();
        for FoundSecret { value, typed_by } in found {
            // An unreferenced file may be a translation file, whose words must not be masked in the results.
            if self.is_unreferenced && typed_by.is_none() && !looks_random(&value) {
                continue;
            }
            if !is_plain(&value) || is_shared_widely {
                secrets.push(Secret { value, test: None });
            } else {
                let tests = self.tests.iter().chain(&typed_by);
                secrets.extend(tests.map(|test| Secret { value: value.clone(), test: Some(test.clone()) }));
            }
        }
        secrets
    }
}
