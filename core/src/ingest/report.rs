//! An execution that is ready to be written.

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use crate::{
    base::{Assets, Code, Error, ExportOptions, Result},
    ingest::{
        attachments::available_attachments,
        mask::{FileToMask, Masker},
    },
    model::{
        Attachment, Content, Counts, Execution, ExecutionId, Run, RunId, Suite, Text, Timestamp, Verdict,
        walk::each_attachment,
    },
};

/// An execution that is masked and complete. Writers accept nothing else. It can only be made by [`Report::import`], or
/// loaded from the stored form of an imported report.
#[derive(Debug)]
pub struct Report {
    pub(crate) id: ExecutionId,
    pub(crate) origin: Option<RunId>,
    pub(crate) execution: Execution,
    pub(crate) verdict: Verdict,
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) masker: Masker,
    /// The private runs that the reader may not see: the index of each, in order, with its alias.
    pub(crate) concealed: Vec<(usize, Text)>,
    pub(crate) hidden: Hidden,
}

/// What concealing removed and tracing needs, so that no requirement looks verified for lack of a private test. Nothing of it
/// is shown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hidden {
    /// One for each concealed run.
    pub runs: Vec<Run>,
    pub suites: Vec<Suite>,
}

impl Report {
    pub fn id(&self) -> ExecutionId {
        self.id
    }

    pub fn execution(&self) -> &Execution {
        &self.execution
    }

    /// The start time, or the time of import if none was given.
    pub fn started_at(&self) -> Timestamp {
        self.execution.started_at.unwrap_or(Timestamp::from_clock(0))
    }

    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The attachments whose bytes are available, without duplicates.
    pub fn attachments(&self) -> &[Attachment] {
        &self.attachments
    }

    /// The attachments of the run at `only`, or else [`Self::attachments`].
    pub(crate) fn attachments_of(&self, only: Option<usize>) -> Cow<'_, [Attachment]> {
        let Some(index) = only else { return Cow::Borrowed(&self.attachments) };
        let runs = alloc::vec![self.execution.runs[index].clone()];
        Cow::Owned(available_attachments(&mut Execution { runs, ..Execution::default() }))
    }

    /// The test command's exit code, if it is not zero and no failing test explains it. Every single-run export
    /// includes it.
    pub(crate) fn unexplained_exit_code(&self) -> Option<i32> {
        self.execution.exit_code.filter(|code| *code != 0 && self.verdict.counts.failing() == 0)
    }

    pub fn run_id(&self, index: usize) -> RunId {
        RunId { execution: self.id, index }
    }

    /// The id of a run that is exported alone. One that was imported alone keeps the id it came with.
    pub fn single_run_id(&self, index: usize) -> RunId {
        self.origin.unwrap_or(self.run_id(index))
    }

    /// Masks other text, such as an attachment's, as the results were masked. Returns `None` if nothing changes.
    pub fn mask(&self, text: &str) -> Option<String> {
        self.masker.mask_text(text)
    }

    /// Masks an attachment's bytes, including nested archives. Returns `None` for an archive that is damaged or exceeds
    /// a limit, because it could contain unmasked secrets.
    pub fn mask_file<'a>(&self, attachment: &Attachment, bytes: Cow<'a, [u8]>) -> Option<Cow<'a, [u8]>> {
        self.masker.mask_file(&FileToMask::attached(attachment, &bytes)).applied_to(bytes)
    }

    /// Like [`Self::mask_file`], for a page or document that no test attached. Returns `None` if any part of it cannot
    /// be read.
    pub fn mask_page<'a>(&self, path: &str, bytes: Cow<'a, [u8]>) -> Option<Cow<'a, [u8]>> {
        self.masker.mask_file(&FileToMask::page(path, &bytes)).applied_to(bytes)
    }

    /// Loads an attachment's bytes and masks them. Returns `None` if they are missing or cannot be masked.
    pub fn masked_bytes(&self, attachment: &Attachment, assets: &dyn Assets) -> Option<Vec<u8>> {
        self.mask_file(attachment, attachment.content.load(assets)?.into()).map(Cow::into_owned)
    }

    /// The counts of the private runs.
    pub fn private_counts(&self) -> Counts {
        Counts::of_runs(self.execution.runs.iter().filter(|run| run.private))
    }

    /// The counts of the runs that are not concealed.
    pub(crate) fn listed_counts(&self) -> Counts {
        match self.concealed.is_empty() {
            true => self.verdict.counts,
            false => Counts::of_runs(self.execution.runs.iter().filter(|run| !run.private)),
        }
    }

    /// Whether the run at `index` is a placeholder for a private test, which no list shows.
    pub(crate) fn conceals(&self, index: usize) -> bool {
        self.alias(index).is_some()
    }

    /// The alias of a concealed run, which matches it to the same test in other executions.
    pub(crate) fn alias(&self, index: usize) -> Option<&Text> {
        Some(&self.concealed[self.concealed_place(index)?].1)
    }

    fn concealed_place(&self, index: usize) -> Option<usize> {
        self.concealed.binary_search_by_key(&index, |(index, _)| *index).ok()
    }

    /// The run with the names and tags that it had before it was concealed.
    pub(crate) fn run_for_tracing(&self, index: usize) -> &Run {
        self.concealed_place(index).map_or(&self.execution.runs[index], |place| &self.hidden.runs[place])
    }

    pub(crate) fn suites_for_tracing(&self) -> impl Iterator<Item = &Suite> {
        self.execution.suites.iter().chain(&self.hidden.suites)
    }

    /// A copy whose attachments have the paths that `rename` gives, for a document on many executions.
    pub(crate) fn with_paths(&self, rename: impl Fn(&str) -> String) -> Self {
        let mut execution = self.execution.clone();
        each_attachment(&mut execution, |attachment| {
            if let Content::File(path) = &mut attachment.content {
                *path = rename(path);
            }
        });
        Self {
            execution,
            verdict: self.verdict.clone(),
            attachments: Vec::new(),
            masker: self.masker.clone(),
            concealed: self.concealed.clone(),
            hidden: Hidden::default(),
            ..*self
        }
    }

    /// The index of the one run that the options name, if they name one.
    pub(crate) fn chosen_run(&self, options: &ExportOptions) -> Result<Option<usize>> {
        options.test.as_deref().map(|query| self.find_run(query)).transpose()
    }

    /// The index of the one run that `query` names: by id, by name, by class and name, or else by a part of its name.
    pub fn find_run(&self, query: &str) -> Result<usize> {
        let runs = &self.execution.runs;
        let id = RunId::parse(query);
        let by_id = |index: &usize| id.is_some_and(|id| id == self.run_id(*index) || Some(id) == self.origin);
        let exact = |run: &Run| *run.name == *query || run.title() == query;
        let qualified = |run: &Run| {
            run.class_name.as_ref().is_some_and(|class| {
                query
                    .strip_prefix(class.as_str())
                    .and_then(|rest| rest.strip_prefix(['.', '#', ' ']))
                    .is_some_and(|name| *run.name == *name || run.title() == name)
            })
        };
        let lowercase = query.to_lowercase();
        let tests: [&dyn Fn(&usize) -> bool; 4] =
            [&by_id, &|index| exact(&runs[*index]), &|index| qualified(&runs[*index]), &|index| {
                runs[*index].title().to_lowercase().contains(&lowercase)
            }];
        let matches =
            tests.iter().map(|test| (0..runs.len()).filter(test).collect::<Vec<_>>()).find(|found| !found.is_empty());
        match matches.as_deref() {
            Some([index]) => Ok(*index),
            Some(several) => {
                let line = |index: &usize| {
                    format!(
                        "\n  {}  {} {}",
                        self.run_id(*index),
                        runs[*index].class_name.as_deref().unwrap_or_default(),
                        runs[*index].title()
                    )
                };
                let list: String = several.iter().take(10).map(line).collect();
                Err(Error::new(Code::NoSuchTest, format!("{} tests match “{query}”", several.len()))
                    .hint(format!("give more of the name, or one of these ids:{list}")))
            }
            None => Err(Error::new(Code::NoSuchTest, format!("no test is named “{query}”"))
                .hint("give a test's name, a part of it, or its id")),
        }
    }
}
