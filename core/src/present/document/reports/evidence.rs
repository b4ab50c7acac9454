//! Everything that a run recorded: the body of a run report, and of a run's chapter in an execution report.

use alloc::{format, string::String, vec, vec::Vec};

use hashbrown::HashMap;

use super::{
    Builder, Depth,
    attachments::file_fact,
    attempts::deciding_attempt,
    failure::FailureText,
    grid::grid,
    join_with_dots, more_in_json,
    shown_images::{Place, Scope, ShownImages},
    step_outline::{ListedStep, failure_picture, outline},
};
use crate::{
    ingest::Report,
    model::{Attachment, DatabaseCheck, Narrative, Property, Row, Run, Step, Text, Writer},
    present::{
        document::{Block, Fact, Line, Marker, Span, Target, compare::comparison, narrative},
        language::{Language, say, say_count},
    },
};

/// Only a sample of a query's rows is shown, because they are not the subject of the report.
const MAX_QUERY_ROWS: usize = 100;

/// The state that is shared while the evidence of one run is built.
pub struct TestEvidence<'b, 'a, 'r> {
    pub(super) builder: &'b mut Builder<'a>,
    pub report: &'r Report,
    pub run: &'r Run,
    /// The link to the run's page on a server.
    pub page: Option<Target>,
    /// The level of the headings.
    pub level: u8,
    pub images: ShownImages<'r>,
    /// Whether any of the run's pictures is a frame from a trace.
    pub has_frames: bool,
    /// The attempt or row that is being built, the picture of its failure if that is shown large, and its output.
    pub scope: Scope,
    pub large_picture: Option<&'r Attachment>,
    pub output: [Option<&'r Text>; 2],
}

impl<'a> Builder<'a> {
    /// `level` is the level of the headings, and `page` the link to the run's page on a server.
    pub(super) fn evidence(&mut self, report: &Report, run: &Run, level: u8, page: Option<Target>) -> Vec<Block> {
        let mut evidence = TestEvidence {
            images: ShownImages::new(self.export.assets),
            has_frames: self.depth == Depth::Full && has_image(run, |image| image.from_trace),
            builder: self,
            report,
            run,
            page,
            level,
            scope: Scope::Attempt(deciding_attempt(run)),
            large_picture: None,
            output: [run.stdout.as_ref(), run.stderr.as_ref()],
        };
        let (frames, deciding) = (evidence.frames_note(), evidence.deciding_attempt());
        frames.into_iter().chain(evidence.with_other_attempts(deciding)).collect()
    }
}

/// Whether the run, or any of its attempts, rows or steps, has an image for which `is_wanted` holds.
pub fn has_image(run: &Run, is_wanted: fn(&Attachment) -> bool) -> bool {
    fn within(attachments: &[Attachment], steps: &[Step], is_wanted: fn(&Attachment) -> bool) -> bool {
        attachments.iter().any(|attachment| attachment.is_image() && is_wanted(attachment))
            || steps.iter().any(|step| within(&step.attachments, &step.steps, is_wanted))
    }
    within(&run.attachments, &run.steps, is_wanted)
        || run.attempts.iter().any(|attempt| within(&attempt.attachments, &attempt.steps, is_wanted))
        || run.rows.iter().any(|row| within(&[], &row.steps, is_wanted))
}

impl<'r> TestEvidence<'_, '_, 'r> {
    fn frames_note(&self) -> Option<Block> {
        let language = self.builder.language;
        self.has_frames.then(|| match has_image(self.run, |image| !image.from_trace) {
            true => Block::note(language.get("The pictures without a caption are frames from Playwright’s trace.")),
            false => Block::note(language.get("The pictures are frames from Playwright’s trace.")),
        })
    }

    fn deciding_attempt(&mut self) -> Vec<Block> {
        let language = self.builder.language;
        let (run, level, listed) = (self.run, self.level, outline(&self.run.steps));
        let failure = run.failure.as_deref().map(|failure| FailureText::new(language, failure, &run.steps));
        self.enter(self.scope, &listed, &run.attachments, run.status.is_failing());

        let steps = Block::steps(self.steps(&listed, failure.as_ref()));
        let attachments = self.attachments(&run.attachments, None).into_blocks();
        // Without steps, the details stand directly under the failure, at the start of the report or chapter.
        let details = failure.filter(|_| steps.is_some()).map(|failure| self.builder.error_details(&failure));
        let mut blocks = Vec::new();
        // Under a chapter's heading, steps need no heading of their own.
        blocks.extend((steps.is_some() && level == 1).then(|| Block::heading(level, language.get("Steps"))));
        blocks.extend(steps);
        for (title, mut content) in [
            (language.get("Data rows"), self.rows()),
            (language.get("Attachments"), attachments),
            (
                language.get("Database checks"),
                run.database_checks.iter().flat_map(|check| database_check(language, check)).collect(),
            ),
            (
                language.get("Narrative"),
                run.narrative.iter().flat_map(|narrative| self.builder.narrative(narrative)).collect(),
            ),
            (
                language.get("Variables"),
                Block::facts(run.variables.iter().map(property).collect()).into_iter().collect(),
            ),
            (language.get("Error details"), details.unwrap_or_default()),
            (language.get("Output"), self.builder.output(run.stdout.as_ref(), run.stderr.as_ref(), 45)),
        ] {
            // In a chapter, the output's own labels are heading enough.
            if !content.is_empty() && (level == 1 || !matches!(content[0], Block::Code { label: Some(_), .. })) {
                blocks.push(Block::heading(level, title));
            }
            blocks.append(&mut content);
        }
        blocks
    }

    /// Starts an attempt or a row. The picture of its failure gets its place first, because an earlier step may have
    /// the same one.
    pub(super) fn enter(&mut self, scope: Scope, steps: &[ListedStep<'r>], own: &'r [Attachment], is_failing: bool) {
        let picture = failure_picture(steps, own).filter(|(image, _)| self.builder.shows_as_picture(image));
        let picture = picture.filter(|(_, step)| is_failing || step.is_some());
        (self.scope, self.large_picture) = (scope, picture.filter(|_| is_failing).map(|(image, _)| image));
        if let Some((image, step)) = picture {
            self.images.claim(image, Place { scope, step: step.map(String::from) });
        }
    }

    /// The steps of a row or of another attempt, and its failure.
    pub(super) fn steps_and_failure(&mut self, steps: &[ListedStep<'r>], failure: Option<&FailureText>) -> Vec<Block> {
        let mut blocks: Vec<_> =
            failure.filter(|failure| failure.why.step.is_none()).map(FailureText::summary).unwrap_or_default();
        blocks.extend(Block::steps(self.steps(steps, failure)));
        if let Some(failure) = failure {
            blocks.extend(failure.suggestion().into_iter().chain(self.builder.error_details(failure)));
        }
        blocks
    }

    pub(super) fn file_fact(&self, file: &Attachment) -> Fact {
        let language = self.builder.language;
        file_fact(language, file, self.page.as_ref(), self.builder.export.assets)
    }

    fn rows(&mut self) -> Vec<Block> {
        let language = self.builder.language;
        let rows = &self.run.rows;
        let mut blocks = if rows.is_empty() { Vec::new() } else { rows_table(language, rows) };
        for (number, row) in (1..).zip(rows) {
            let Row { status, failure, skip_reason, steps, values: _, duration: _ } = row;
            if failure.is_some() || skip_reason.is_some() || !steps.is_empty() {
                blocks.push(Block::marked_heading(
                    4,
                    vec![say!(language, "Row {number}", number).into()],
                    (*status).into(),
                ));
                blocks.extend(
                    skip_reason.iter().map(|reason| Block::Paragraph(vec![(&*language.skip_reason(reason)).into()])),
                );
                let (listed, failure) = (outline(steps), failure.as_deref());
                self.enter(Scope::Row(number), &listed, &[], status.is_failing());
                let failure = failure.map(|failure| FailureText::new(language, failure, steps));
                blocks.append(&mut self.steps_and_failure(&listed, failure.as_ref()));
            }
        }
        blocks
    }
}

fn rows_table(language: &Language, rows: &[Row]) -> Vec<Block> {
    let mut columns = vec![(language.get("Row").into(), false), (language.get("Status").into(), false)];
    let mut column_indexes = HashMap::new();
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let mut line: Vec<Line> = vec![vec![language.number(number).into()], vec![Marker::from(row.status).into()]];
        for Property { name, value } in &row.values {
            // Limit the columns: rows with no names in common would make a huge, nearly empty table.
            if column_indexes.len() < 100 || column_indexes.contains_key(name) {
                let column = *column_indexes.entry(name).or_insert_with(|| {
                    columns.push((name.shared().clone(), false));
                    columns.len() - 1
                });
                line.resize_with(line.len().max(column + 1), Vec::new);
                line[column].extend(value.iter().map(Span::from));
            }
        }
        cells.push(line);
    }
    for (line, row) in cells.iter_mut().zip(rows) {
        line.resize_with(columns.len(), Vec::new);
        line.push(row.duration.map(|duration| Span::from(language.duration(duration)).muted()).into_iter().collect());
    }
    columns.extend(rows.iter().any(|row| row.duration.is_some()).then(|| (language.get("Duration").into(), true)));

    grid(columns, cells, 2)
}

impl Builder<'_> {
    fn narrative(&self, narrative: &Narrative) -> Vec<Block> {
        let language = self.language;
        let mut blocks = Vec::new();
        if let Some(writer) = &narrative.writer {
            let Writer { name, model, written_at, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens } =
                writer;
            let tokens = [
                input_tokens.map(|count| say_count!(language, count, "{count} in", "{count} in")),
                output_tokens.map(|count| say_count!(language, count, "{count} out", "{count} out")),
                cache_read_tokens
                    .map(|count| say_count!(language, count, "{count} read from cache", "{count} read from cache")),
                cache_write_tokens
                    .map(|count| say_count!(language, count, "{count} written to cache", "{count} written to cache")),
            ];
            let tokens = language.with_commas(tokens.into_iter().flatten());
            blocks.push(Block::Note(join_with_dots([
                model.as_ref().map(|model| {
                    Span::from(say!(language, "Written by a model ({model}), and shown as supplied", model)).bold()
                }),
                name.as_ref().map(|name| match model {
                    Some(_) => say!(language, "Writer: {name}", name).into(),
                    None => say!(language, "Written by {name}", name).into(),
                }),
                written_at.map(|time| self.time(time).into()),
                (!tokens.is_empty()).then(|| say!(language, "Tokens: {tokens}", tokens).into()),
            ])));
        }
        blocks.push(Block::Quote(narrative::blocks(language, &narrative.markdown)));
        blocks
    }
}

fn database_check(language: &Language, check: &DatabaseCheck) -> Vec<Block> {
    let DatabaseCheck { name, status, query, expected, actual, columns, rows } = check;
    let mut blocks = vec![Block::marked_heading(4, vec![name.into()], (*status).into())];
    blocks.extend(query.iter().map(|query| Block::code(language, None, query, 40)));
    blocks.extend(Block::facts(comparison(language, expected.as_deref(), actual.as_deref())));
    let shown = &rows[..rows.len().min(MAX_QUERY_ROWS)];
    let width = shown.iter().map(|row| row.len()).fold(columns.len(), usize::max);
    let titles = (0..width).map(|index| {
        (columns.get(index).map_or_else(|| format!("{}", index + 1).into(), |name| name.shared().clone()), false)
    });
    let cell = |value: &Option<Text>| vec![value.as_ref().map_or(Span::from("NULL").muted(), Span::from)];
    blocks.append(&mut grid(titles.collect(), shown.iter().map(|row| row.iter().map(cell).collect()).collect(), 0));
    blocks.extend((rows.is_empty() && width > 0).then(|| Block::note(language.get("No rows"))));
    blocks.extend(more_in_json(language, rows.len() - shown.len()).map(Block::Note));
    blocks
}

pub fn property(Property { name, value }: &Property) -> Fact {
    Fact { label: Span::from(name).text, value: value.iter().map(Span::from).collect() }
}
