//! Checks an export against the digests that it states: one of its content, and one of each attachment.
//!
//! A digest shows accidents and careless edits. Whoever changes a file on purpose can compute a new one.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    string::String,
    vec::Vec,
};

use serde::Serialize;

use super::{
    Shard, attachments,
    formats::{Results, bundle, export},
    mask::{FileToMask, Masker},
    read::unwrapped,
    syntax,
};
use crate::{
    base::{Code, Error, Result, Tree, Workers, content_digest::Integrity, digest::sha256, settings::Limits},
    model::{Attachment, Content, Execution, Text, Warning, walk::each_attachment},
};

/// What a check of one export has found.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExportCheck {
    pub file: Text,
    pub content: Integrity,
    /// It was made from an export or a bundle that no longer fitted its digests.
    pub from_changed_export: bool,
    pub attachments: AttachmentCheck,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AttachmentCheck {
    pub intact: usize,
    pub changed: Vec<Text>,
    /// What a bundle lists and does not hold.
    pub missing: Vec<Text>,
    /// What a bundle holds and does not list.
    pub added: Vec<Text>,
    /// How many have no digest, are not beside the export, or are past the limit.
    pub not_checked: usize,
}

impl ExportCheck {
    /// Checks each export among `shards`, which were read from one file. Fails if that holds no export.
    pub fn all(mut shards: Vec<Shard>, tree: &dyn Tree, limits: &Limits, workers: &dyn Workers) -> Result<Vec<Self>> {
        let listed = attachments::resolve(&mut shards, tree, workers);
        let (exports, others): (Vec<_>, Vec<_>) =
            shards.into_iter().partition(|shard| shard.format() == Some(Shard::OWN_FORMAT));
        if exports.is_empty() {
            let is_damage = |error: &Error| !matches!(error.code, Code::UnknownFormat | Code::NoResults);
            return Err(others.into_iter().filter_map(|shard| shard.results.err()).find(is_damage).unwrap_or_else(
                || {
                    Error::new(Code::UnknownFormat, "this is not a PDF, a bundle or a JSON export")
                        .hint("give one file that testprint wrote with --pdf, --bundle or --json")
                },
            ));
        }
        let rest = tree.unreferenced_files(&listed.iter().map(String::as_str).collect::<Vec<_>>());
        let unlisted = rest.kept.into_iter().chain(rest.pages).map(|(path, _)| path);
        let unlisted: BTreeSet<_> = unlisted.chain(others.into_iter().map(|shard| shard.path)).collect();
        let check = |shard: Shard| match (sealed_folder(&shard).map(String::from), shard.results) {
            (folder, Ok(mut results)) => {
                let budget = u64::from(limits.unpacked_mib) << 20;
                let mut attachments = check_attachments(&shard.path, &mut results.execution, tree, budget, workers);
                let added =
                    unlisted.iter().filter(|path| folder.as_ref().is_some_and(|folder| path.starts_with(folder)));
                attachments.added = added.map(|path| Text::new(path)).collect();
                let from_changed_export =
                    results.execution.warnings.iter().any(|it| matches!(it, Warning::Edited { .. }));
                let content = results.integrity.unwrap_or_default();
                Ok(Self { file: shard.source.path, content, from_changed_export, attachments })
            }
            // A report on many executions holds no results to read, but states a digest too.
            (_, Err(error)) => {
                let bytes = tree.bytes(&shard.path).filter(|_| error.code == Code::UnknownFormat).ok_or(error)?;
                Ok(Self { file: shard.source.path, content: integrity_of(&bytes, limits)?, ..Self::default() })
            }
        };
        exports.into_iter().map(check).collect()
    }

    /// The state of the export that is attached to a PDF, if it has one. A damaged one, or a second one, is a change.
    pub fn of_embedded(pdf: &[u8], limits: &Limits) -> Option<Integrity> {
        match integrity_of(pdf, limits) {
            Err(error) if matches!(error.code, Code::UnknownFormat | Code::TooLarge) => None,
            outcome => Some(outcome.unwrap_or(Integrity::Changed)),
        }
    }

    pub fn is_changed(&self) -> bool {
        let AttachmentCheck { changed, missing, added, .. } = &self.attachments;
        self.content == Integrity::Changed
            || self.from_changed_export
            || [changed, missing, added].iter().any(|files| !files.is_empty())
    }
}

fn integrity_of(file: &[u8], limits: &Limits) -> Result<Integrity> {
    export::integrity(&syntax::decode(&unwrapped(file, limits)?).0)
}

/// The folder of a bundle that states a digest, and so lists all that belongs to it.
pub(super) fn sealed_folder(shard: &Shard) -> Option<&str> {
    shard.results.as_ref().ok()?.integrity.filter(|integrity| *integrity != Integrity::Unstated)?;
    shard.path.strip_suffix(bundle::MANIFEST).filter(|_| bundle::is_manifest(&shard.path))
}

/// Makes each edited export among `shards` say so. Their attachments have to be resolved. Returns the files that only
/// [`leave_out_replaced`] can check.
pub(super) fn mark_edits(
    shards: &mut [Shard],
    tree: &dyn Tree,
    limits: &Limits,
    workers: &dyn Workers,
) -> BTreeSet<String> {
    let mut unmasked = BTreeSet::new();
    for Shard { path, source, results, .. } in shards {
        let Ok(results @ Results { integrity: Some(_), .. }) = results else { continue };
        let (has_digest, is_bundle) = (results.integrity != Some(Integrity::Unstated), bundle::is_manifest(path));
        each_attachment(&mut results.execution, |attachment| match attachment.content.file() {
            // Whoever removed the export's digest may have changed its files too.
            _ if !has_digest => attachment.set_digest(None),
            Some(file) if attachment.masked && !is_bundle => _ = unmasked.insert(file.into()),
            _ => {}
        });
        // Attachments that are far past their limit are dropped, so they need no check.
        let budget = 2 * (u64::from(limits.attachments_mib) << 20);
        let found = check_attachments(path, &mut results.execution, tree, budget, workers);
        let mut files = found.changed.into_iter().chain(found.missing);
        let (first, more, file) = (files.next(), files.count() as u64, source.path.clone());
        let edit = match first {
            _ if results.is_edited() => Warning::Edited { file, attachment: None, more: 0 },
            Some(first) if is_bundle => Warning::Edited { file, attachment: Some(first), more },
            // The next run of the tests overwrites such files, which does not make the export's results less true.
            Some(file) => {
                results.execution.warnings.push(Warning::ReplacedAttachments { file, more });
                continue;
            }
            None => continue,
        };
        results.execution.warnings.push(edit);
        // The ids and hashes that it names are the original's. Without sources, the file becomes its own source.
        (results.integrity, results.origin) = (Some(Integrity::Changed), None);
        results.execution.sources.clear();
        each_attachment(&mut results.execution, |attachment| attachment.set_digest(None));
    }
    unmasked
}

/// Checks the files beside an export whose digests are of their masked form. One that now masks differently was
/// replaced, or holds a secret that only the original results gave away. Either way it must not be passed on.
pub(super) fn leave_out_replaced(
    files: &BTreeSet<String>,
    execution: &mut Execution,
    masker: &Masker,
    tree: &dyn Tree,
    limits: &Limits,
) {
    let (mut digests, mut replaced) = (BTreeMap::new(), BTreeSet::new());
    each_attachment(execution, |attachment| {
        let Some((file, stated)) =
            attachment.content.file().and_then(|file| files.get(file)).zip(attachment.sha256.clone())
        else {
            return;
        };
        let check = || {
            tree.size(file).filter(|size| *size <= u64::from(limits.attachments_mib) << 20)?;
            let bytes = tree.bytes(file)?;
            let masked =
                masker.mask_file(&FileToMask::attached(attachment, &bytes)).applied_to(bytes.as_slice().into())?;
            Some(sha256(&masked))
        };
        if digests.entry(file).or_insert_with(check).as_ref() != Some(&stated) {
            attachment.content = Content::Missing;
            replaced.extend(attachment.path.clone());
        }
    });
    let more = replaced.len().saturating_sub(1) as u64;
    execution.warnings.extend(replaced.pop_first().map(|file| Warning::ReplacedAttachments { file, more }));
}

/// Hashes the files of the export at `export`, up to `budget` bytes, and takes those that do not fit out of `execution`.
fn check_attachments(
    export: &str,
    execution: &mut Execution,
    tree: &dyn Tree,
    mut budget: u64,
    workers: &dyn Workers,
) -> AttachmentCheck {
    let key = |Attachment { path, content, sha256, masked, .. }: &Attachment| {
        // Outside a bundle, the file is the one from before masking.
        let stated = sha256.clone().filter(|_| !masked || bundle::is_manifest(export));
        (path.clone(), content.file().map(String::from), stated)
    };
    let mut sizes = BTreeMap::new();
    each_attachment(execution, |attachment| {
        if attachment.size.is_some() {
            sizes.entry(key(attachment)).or_insert_with_key(|(_, file, _)| tree.size(file.as_ref()?));
        }
    });
    let (mut found, mut to_hash) = (AttachmentCheck::default(), Vec::new());
    let mut smallest_first = Vec::from_iter(sizes);
    smallest_first.sort_by_key(|(_, size)| *size);
    for (file, size) in smallest_first {
        match (&file, size) {
            ((_, _, Some(_)), Some(size)) if size <= budget => {
                budget -= size;
                to_hash.push(file);
            }
            ((Some(path), _, Some(_)), None) if bundle::is_manifest(export) => found.missing.push(path.clone()),
            _ => found.not_checked += 1,
        }
    }
    let fits = workers.map(&to_hash, |(_, file, stated)| file.as_ref().and_then(|file| tree.sha256(file)) == *stated);
    found.intact = fits.iter().filter(|fits| **fits).count();
    let mut changed: Vec<_> =
        to_hash.into_iter().zip(fits).filter_map(|(file, fits)| (!fits).then_some(file)).collect();
    if !changed.is_empty() {
        changed.sort();
        each_attachment(execution, |attachment| {
            if changed.binary_search(&key(attachment)).is_ok() {
                attachment.content = Content::Missing;
            }
        });
    }
    found.changed = changed.into_iter().filter_map(|(path, ..)| path).collect();
    found
}
