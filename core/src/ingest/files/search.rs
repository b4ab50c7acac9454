//! Searches the parts of an input, and sorts their files into results and attachments.
//!
//! An archive inside a part is opened only after all other results are read, because it is not searched if a test
//! attached it.

use std::mem::take;

use hashbrown::{HashMap, HashSet};

use super::{
    Input, InputFile, OwnOutput, Part, PartContent,
    budget::Budget,
    ignore::Ignore,
    listing::Listing,
    load::{self, Loaded, Triage},
    names,
    no_results::{Contents, with_hint_in_cause},
    tree::Role,
};
use crate::{
    base::{Code, Error, Result, Settings, Tree, Workers},
    ingest::{ImportOptions, Shard, attachments, detect::FileClass},
    model::{Ending, SkipReason, Warning, file_name},
};

pub struct Search<'a> {
    settings: &'a Settings,
    workers: &'a dyn Workers,
    progress: &'a (dyn Fn() + Sync),
    ignore: Ignore,
    takes_pages: bool,
    /// The test command's outcome is known, so that even an input without any results gives a report.
    has_outcome: bool,
    budget: Budget<'a>,
    input: Input,
    /// The indexes of the parts that produced a shard, readable or not.
    parts_with_shards: HashSet<usize>,
    /// By the index of each part: what its folders and archives without results hold.
    contents: HashMap<usize, Contents>,
    pending_archives: Vec<InnerArchive>,
    /// The traces that no result refers to, each with the index of its part.
    traces: Vec<(usize, String, InputFile)>,
    ignored: Vec<String>,
    unopened: Vec<String>,
}

/// A folder or an archive.
#[derive(Clone)]
struct Container {
    part: usize,
    /// The path that ignore patterns are matched against.
    given: String,
    /// The prefix of its files' paths in the tree.
    prefix: String,
    /// The nesting depth: 0 for a folder, 1 for an archive, 2 for an archive in an archive.
    depth: u32,
    /// An inner archive that lies next to results and is not named like results. It may be unrelated, so failing to
    /// open it is not an error.
    is_optional: bool,
    /// A folder or archive that contains this one has results written by a test runner.
    beside_originals: bool,
}

struct InnerArchive {
    path: String,
    file: InputFile,
    container: Container,
}

impl<'a> Search<'a> {
    pub fn new(
        options: &ImportOptions,
        settings: &'a Settings,
        workers: &'a dyn Workers,
        progress: &'a (dyn Fn() + Sync),
    ) -> Self {
        Self {
            settings,
            workers,
            progress,
            ignore: Ignore::new(options.ignore.iter().chain(&settings.input.ignore)),
            takes_pages: options.takes_pages,
            has_outcome: options.exit_code.is_some() || options.ending != Ending::Finished,
            budget: Budget::new(&settings.limits),
            input: Input::default(),
            parts_with_shards: HashSet::new(),
            contents: HashMap::new(),
            pending_archives: Vec::new(),
            traces: Vec::new(),
            ignored: Vec::new(),
            unopened: Vec::new(),
        }
    }

    pub fn run(mut self, mut parts: Vec<Part>) -> Input {
        let Self { settings, workers, progress, .. } = self;
        // Ignore patterns also apply to the parts themselves, because a shell glob may match more than was meant.
        let ignored = parts.extract_if(.., |part| {
            let given = part.given.trim_end_matches(['/', '\\']);
            let (outer, name) = given.rsplit_once(['/', '\\']).unwrap_or(("", given));
            self.ignore.matches(outer, name)
        });
        self.ignored = ignored.map(|part| part.name).collect();

        let files = parts.iter().map(|part| match &part.content {
            PartContent::File(size, blob) => Some((part.name.as_str(), InputFile::new(*size, blob.clone()))),
            _ => None,
        });
        let loaded = workers.map(files, |named| {
            let (path, file) = named?;
            progress();
            match file.head() {
                Ok(head) if load::holds_files(&head) => None,
                Ok(head) => Some(load::named_file(path, &file, &head, settings, workers)),
                Err(error) => Some(load::refused(path, error)),
            }
        });
        let (mut searched_parts, mut named_files) = (Vec::new(), HashSet::new());
        for (part, (Part { name, given, prefix, content }, loaded)) in parts.into_iter().zip(loaded).enumerate() {
            let container = Container { part, given, prefix, depth: 0, is_optional: false, beside_originals: false };
            let searched = match (content, loaded) {
                (PartContent::File(size, blob), Some(mut loaded)) => {
                    let role = role_of_results(&mut loaded);
                    named_files.insert(name.clone());
                    self.parts_with_shards.insert(part);
                    self.add_shard(part, loaded);
                    self.input.files.insert(name.clone(), InputFile::new(size, blob), role);
                    // A folder that was given earlier may have listed a sheet as an attachment.
                    self.input.files.set_role(&name, role);
                    Ok(true)
                }
                (PartContent::File(size, blob), None) => self.archive(&name, &InputFile::new(size, blob), &container),
                (PartContent::Folder(entries), _) => {
                    Listing::of_folder(entries, &mut self.budget).and_then(|listing| self.search(listing, &container))
                }
                (PartContent::Unreadable(error), _) => Err(error),
            };
            searched.err().into_iter().for_each(|error| self.add_shard(part, load::refused(&name, error)));
            searched_parts.push((name, container));
        }
        while !self.pending_archives.is_empty() {
            self.open_pending_archives();
        }
        #[cfg(feature = "archive")]
        self.read_lone_traces();
        self.refuse_empty_parts(searched_parts, &named_files);
        self.ignored.sort();
        self.input.warnings.extend(Warning::skipped(SkipReason::Ignored, &self.ignored));
        self.input.warnings.extend(Warning::skipped(SkipReason::UnopenedArchive, &self.unopened));
        self.input
    }

    fn open_pending_archives(&mut self) {
        let mut pending_archives = take(&mut self.pending_archives);
        let names: HashSet<_> = pending_archives.iter().map(|archive| file_name(&archive.path)).collect();
        let attached = self.referenced(&|name| names.contains(&*names::to_nfc(name)));
        drop(names);
        // Open the required archives first, so that optional ones cannot use up their share of the limits.
        pending_archives.sort_by_key(|archive| archive.container.is_optional);
        for InnerArchive { path, file, container } in
            pending_archives.into_iter().filter(|it| !attached.contains(&it.path))
        {
            let before = self.budget.clone();
            match self.archive(&path, &file, &container) {
                Ok(true) => self.input.files.set_role(&path, Role::Results),
                Ok(false) => self.budget.refund_since(&before),
                Err(_) if container.is_optional => {
                    self.budget.refund_since(&before);
                    self.unopened.push(path);
                }
                Err(error) => {
                    self.input.files.set_role(&path, Role::Results);
                    self.add_shard(container.part, load::refused(&path, error));
                }
            }
        }
    }

    /// Takes the tests from Playwright's traces, if the input has no other results.
    #[cfg(feature = "archive")]
    fn read_lone_traces(&mut self) {
        if self.traces.is_empty() || self.input.shards.iter().any(Shard::holds_results) {
            return;
        }
        self.parts_with_shards.extend(self.traces.iter().map(|(part, ..)| *part));
        let traces: Vec<_> = take(&mut self.traces).into_iter().map(|(_, path, file)| (path, file)).collect();
        self.input.shards.append(&mut super::traces::shards(&traces, self.settings, self.workers));
        self.input.has_originals = true;
        traces.into_iter().for_each(|(path, file)| self.input.files.insert(path, file, Role::Attachment));
    }

    /// Records an error for each part without results. A job that dies early leaves such a folder, and the execution
    /// must not pass on the other jobs' results. A folder of attachments or of pages to publish is exempt, and so
    /// is one that holds one of `named_files`.
    fn refuse_empty_parts(&mut self, parts: Vec<(String, Container)>, named_files: &HashSet<String>) {
        // A status file shows that its job finished, which is enough only beside other results.
        if self.input.shards.iter().all(|shard| shard.unread.is_some_and(|file| !file.lists_tests())) {
            self.parts_with_shards.retain(|part| !self.contents.contains_key(part));
        }
        if self.parts_with_shards.len() == parts.len() {
            return;
        }
        let attached = self.referenced(&|_| true);
        let gives_report = self.has_outcome || self.input.shards.iter().any(|shard| shard.error().is_none());
        for (name, Container { part, given, prefix, .. }) in parts {
            let contents = self.contents.remove(&part).unwrap_or_default();
            let has_pages = self.takes_pages && self.input.files.size(&format!("{prefix}index.html")).is_some();
            let is_used = !prefix.is_empty() && (has_pages || attached.iter().any(|path| path.starts_with(&prefix)));
            let is_used = is_used || contents.paths().any(|path| named_files.contains(path));
            if !self.parts_with_shards.contains(&part) && !is_used {
                let error = contents.error(&given);
                self.add_shard(
                    part,
                    load::refused(&name, if gives_report { with_hint_in_cause(error) } else { error }),
                );
            }
        }
    }

    /// The paths of the files that the results read so far refer to, and whose file names pass `wanted`.
    fn referenced(&mut self, wanted: &dyn Fn(&str) -> bool) -> HashSet<String> {
        let Input { shards, files, .. } = &mut self.input;
        let paths = shards.iter_mut().flat_map(|shard| attachments::referenced(shard, files, wanted));
        paths.map(|path| names::to_nfc(&path).into_owned()).collect()
    }

    /// Reads the files of a folder or archive. Returns whether they were added to the input.
    fn search(&mut self, mut listing: Listing, container: &Container) -> Result<bool> {
        let Container { part, given, prefix, depth, .. } = container;
        if !self.ignore.is_empty() {
            listing.ignore(|path| self.ignore.matches(given, path));
        }
        let common_folder = listing.common_folder();
        // A sheet that testprint wrote is left over from an earlier export.
        listing.outputs.extend(listing.files.extract_if(.., |(path, file)| {
            names::is_sheet(path) && file.head().is_ok_and(|head| OwnOutput::is_sheet(&head))
        }));
        // When there are several parts, keep a folder's full paths, because results in another part may refer to them.
        listing.sort_and_prefix(prefix, *depth > 0 || prefix.is_empty());
        let Listing { files, named, stale, outputs, ignored, mut unreadable, mut special, unsafe_paths, fault } =
            listing;

        let (loaded, members) = self.load(&files, &named)?;
        let shards = || loaded.iter().flatten().map(|loaded| &loaded.shard);
        let has_results =
            shards().any(|shard| shard.holds_results() || (shard.error().is_some() && shard.unread.is_none()));
        let beside_originals = container.beside_originals || loaded.iter().flatten().any(Loaded::is_original);
        for ((path, file), _) in files.iter().zip(&loaded).filter(|(_, loaded)| loaded.is_none()) {
            // Some CI systems wrap every artifact in another zip. Such a wrapper adds nothing to the paths.
            let is_wrapper = !has_results
                && !container.is_optional
                && !names::is_never_results(path)
                && file.head().is_ok_and(|head| load::holds_files(&head));
            if (is_wrapper || names::is_searched_archive(path)) && !members.contains(path) {
                let prefix = if is_wrapper && files.len() == 1 { prefix.clone() } else { format!("{path}/") };
                let is_optional = !is_wrapper && !names::often_holds_results(path);
                let container = Container { given: path.clone(), prefix, is_optional, beside_originals, ..*container };
                self.pending_archives.push(InnerArchive { path: path.clone(), file: file.clone(), container });
            }
        }
        if container.is_optional && !shards().any(|shard| shard.format().is_some() || shard.unread.is_some()) {
            return fault.map_or(Ok(false), Err);
        }

        if !has_results {
            let contents = self.contents.entry(*part).or_default();
            contents.files.extend(files.iter().cloned());
            contents.common_folder = common_folder;
            contents.has_stale |= !stale.is_empty();
            contents.has_ignored |= !ignored.is_empty();
        }
        for ((path, file), loaded) in files.into_iter().zip(loaded) {
            let mut role = Role::Attachment;
            if let Some(mut loaded) = loaded.filter(|loaded| has_results || loaded.shard.unread.is_some()) {
                if let Ok(results) = &mut loaded.shard.results {
                    results.beside_originals = beside_originals;
                }
                role = if loaded.shard.unread.is_some() { role } else { role_of_results(&mut loaded) };
                self.add_shard(*part, loaded);
            }
            self.input.files.insert(path, file, role);
        }
        let links = special.extract_if(.., |path| names::must_hold_results(path));
        unreadable.extend(links.map(|path| (path, link_not_followed())));
        let old = self.workers.map(&stale, |(path, file)| {
            let results = !names::is_never_results(path) && FileClass::of(&file.head().ok()?) == FileClass::Results;
            results.then(|| path.clone())
        });
        let old = old.into_iter().flatten().collect();
        let skipped = [
            (SkipReason::LinkOrDevice, special),
            (SkipReason::UnsafePath, unsafe_paths),
            (SkipReason::OlderThanRun, old),
        ];
        self.input.warnings.extend(skipped.iter().filter_map(|(reason, paths)| Warning::skipped(*reason, paths)));
        self.ignored.extend(ignored.iter().map(|(path, _)| path.clone()));
        for (path, file) in stale.into_iter().chain(outputs).chain(ignored) {
            self.input.files.insert(path, file, Role::OnlyIfReferenced);
        }
        for (path, error) in unreadable {
            self.add_shard(*part, load::refused(&path, error));
        }
        match fault {
            // Some of this archive's results were read, so the damage means that others are missing.
            Some(error) if container.is_optional => self.add_shard(*part, load::refused(given, error)),
            Some(error) => return Err(error),
            None => {}
        }
        Ok(true)
    }

    /// Returns the shard of each result file, and the paths of the files that belong to an index file. Index files are
    /// read first because their members may look like results, as the JUnit files in a bundle do.
    fn load(
        &mut self,
        files: &[(String, InputFile)],
        named: &HashSet<String>,
    ) -> Result<(Vec<Option<Loaded>>, HashSet<String>)> {
        let is_index: Vec<_> = files.iter().map(|(path, _)| names::is_index(path)).collect();
        let folders: Vec<_> = (0..files.len())
            .filter(|at| is_index[*at])
            .filter_map(|at| Some((at, load::parts_of(files, at)?)))
            .collect();
        let mut members = HashSet::new();
        for (path, file) in folders.iter().flat_map(|(_, (_, parts))| parts) {
            self.count_unpacking(file)?;
            members.insert(path.clone());
        }
        let mut indexes = self.load_where(files, named, &|at| is_index[at] && !members.contains(&files[at].0))?;
        let settings = self.settings;
        for (at, loaded) in
            self.workers.map(folders, |(at, (format, parts))| (at, load::multi_file_format(format, &parts, settings)))
        {
            indexes[at] = loaded;
        }
        let listed = indexes.iter_mut().flatten().flat_map(|loaded| loaded.shard.members());
        members.extend(listed.map(|path| names::to_nfc(&path).into_owned()));
        let others = self.load_where(files, named, &|at| !is_index[at] && !members.contains(&files[at].0))?;
        Ok((indexes.into_iter().zip(others).map(|(index, other)| index.or(other)).collect(), members))
    }

    fn count_unpacking(&mut self, file: &InputFile) -> Result<()> {
        if file.is_packed() {
            self.budget.charge_unpacked(file.size).and_then(|()| self.budget.charge_ratio(file.size))
        } else {
            Ok(())
        }
    }

    fn load_where(
        &mut self,
        files: &[(String, InputFile)],
        named: &HashSet<String>,
        chosen: &dyn Fn(usize) -> bool,
    ) -> Result<Vec<Option<Loaded>>> {
        let Self { settings, workers, progress, .. } = *self;
        let chosen = files.iter().enumerate().filter(|(index, _)| chosen(*index));
        let sorted = workers.map(chosen, |(index, (path, file))| match named.contains(path) {
            true => (index, file.head().map_or_else(Triage::Refuse, Triage::Named)),
            false => (index, load::triage(path, file, &settings.limits)),
        });
        // Charge the budget before unpacking anything, so that exceeding it fails quickly and does not depend on thread
        // timing.
        for (index, _) in sorted.iter().filter(|(_, triage)| matches!(triage, Triage::Read(_))) {
            self.count_unpacking(&files[*index].1)?;
        }
        let read = workers.map(sorted, |(index, triage)| {
            let (path, file) = &files[index];
            progress();
            let loaded = match triage {
                Triage::Read(head) => load::found_file(path, file, head.as_deref(), settings, workers),
                Triage::Named(head) => Some(load::named_file(path, file, &head, settings, workers)),
                Triage::Refuse(error) => Some(load::refused(path, error)),
                Triage::Attach => None,
            };
            (index, loaded)
        });
        let mut all: Vec<_> = files.iter().map(|_| None).collect();
        read.into_iter().for_each(|(index, loaded)| all[index] = loaded);
        Ok(all)
    }

    /// Opens and searches an archive. Returns whether its files were added to the input.
    #[cfg(feature = "archive")]
    fn archive(&mut self, path: &str, file: &InputFile, container: &Container) -> Result<bool> {
        let (depth, limit) = (container.depth + 1, self.budget.limits.archive_depth);
        if depth > limit {
            let cause = format!("archives are nested deeper than the limit of {limit}");
            return Err(super::budget::limit_error("archive-depth", cause));
        }
        if depth == 1 {
            self.budget.open_archive(file.size);
        }
        let listing = super::archive::list(file, &mut self.budget, self.progress)?;
        if listing.files.iter().any(|(path, _)| !path.contains('/') && names::marks_attachment_archive(path))
            && listing.files.iter().all(|(path, _)| path.contains('/') || !names::is_result_candidate(path))
        {
            self.contents.entry(container.part).or_default().has_trace = true;
            self.traces.push((container.part, path.into(), file.clone()));
            return Ok(false);
        }
        self.search(listing, &Container { depth, ..container.clone() })
    }

    #[cfg(not(feature = "archive"))]
    fn archive(&mut self, _: &str, _: &InputFile, _: &Container) -> Result<bool> {
        Err(Error::new(Code::UnknownFormat, "this build reads no archives"))
    }

    fn add_shard(&mut self, part: usize, loaded: Loaded) {
        self.parts_with_shards.extend(loaded.shard.unread.is_none_or(|file| file.shows_job_finished()).then_some(part));
        self.input.has_originals |= loaded.is_original();
        self.input.shards.push(*loaded.shard);
    }
}

fn role_of_results(loaded: &mut Loaded) -> Role {
    if loaded.embeds_attachments() { Role::Unpacked } else { Role::Results }
}

fn link_not_followed() -> Error {
    Error::new(Code::Io, "it is a link, and no link in a folder or archive is followed")
        .hint("name the file as an input of its own, and leave the link out with --ignore")
}
