//! Everything that a run recorded: the body of a run report, and of a run's chapter in an execution report.

use alloc::{format, string::String, vec, vec::Vec};

use hashbrown::HashMap;

use super::{Builder, grid::grid, join_with_dots, more_in_json, steps::Screenshots};
use crate::{
    base::Assets,
    model::{Attachment, Attempt, Content, DatabaseCheck, Narrative, Property, Row, Run, Text, Writer},
    present::{
        document::{Block, Fact, Line, Marker, Span, Target, compare::comparison, narrative},
        wording,
    },
};

/// Only a sample of a query's rows is shown, because they are not the subject of the report.
const MAX_QUERY_ROWS: usize = 100;

impl Builder<'_> {
    /// `level` is the level of the headings, and `page` the link to the run's page on a server.
    pub(super) fn evidence(&mut self, run: &Run, level: u8, page: Option<&Target>) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut part = |title: &str, mut content: Vec<Block>| {
            if !content.is_empty() {
                blocks.push(Block::heading(level, title));
                blocks.append(&mut content);
            }
        };
        part("Steps", self.steps(&run.steps, Screenshots::All, page));
        part("Data rows", self.rows(&run.rows, page));
        part("Attachments", self.attachments(&run.attachments.iter().collect::<Vec<_>>(), page));
        part("Database checks", run.database_checks.iter().flat_map(database_check).collect());
        part(
            "Other attempts",
            (1..).zip(&run.attempts).flat_map(|(number, attempt)| self.attempt(number, attempt, page)).collect(),
        );
        part("Narrative", run.narrative.iter().flat_map(|narrative| self.narrative(narrative)).collect());
        part("Variables", properties(&run.variables).map(Block::Facts).into_iter().collect());
        part("Output", self.output(run.stdout.as_ref(), run.stderr.as_ref(), 45));
        blocks
    }

    fn rows(&mut self, rows: &[Row], page: Option<&Target>) -> Vec<Block> {
        if rows.is_empty() {
            return Vec::new();
        }
        let mut columns = vec![("Row".into(), false), ("Status".into(), false)];
        let mut column_indexes = HashMap::new();
        let mut cells = Vec::new();
        for (number, row) in (1..).zip(rows) {
            let mut line: Vec<Line> = vec![vec![wording::number(number).into()], vec![Marker::from(row.status).into()]];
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
            line.push(
                row.duration.map(|duration| Span::from(wording::duration(duration)).muted()).into_iter().collect(),
            );
        }
        columns.push(("Duration".into(), true));

        let mut blocks = grid(columns, cells, 2);
        for (number, row) in (1..).zip(rows) {
            let Row { status, failure, skip_reason, steps, values: _, duration: _ } = row;
            if failure.is_some() || skip_reason.is_some() || !steps.is_empty() {
                blocks.push(Block::Heading {
                    level: 4,
                    text: vec![format!("Row {number}").into()],
                    marker: Some((*status).into()),
                });
                blocks.extend(skip_reason.iter().map(|reason| Block::Paragraph(vec![reason.into()])));
                blocks.append(&mut self.failure_above_steps(failure.as_deref(), steps));
                blocks.append(&mut self.steps(steps, Screenshots::UnlessPassed, page));
            }
        }
        blocks
    }

    fn attempt(&mut self, number: usize, attempt: &Attempt, page: Option<&Target>) -> Vec<Block> {
        let Attempt { status, started_at, duration, failure, steps, attachments, stdout, stderr } = attempt;
        let mut blocks = vec![Block::Heading {
            level: 4,
            text: vec![format!("Attempt {number}").into()],
            marker: Some((*status).into()),
        }];
        let class = failure.as_ref().and_then(|failure| failure.class).map(|class| class.label().into());
        let details = join_with_dots([
            started_at.map(|time| self.time(time).into()),
            duration.map(|time| wording::duration(time).into()),
            class,
        ]);
        blocks.extend((!details.is_empty()).then_some(Block::Note(details)));
        blocks.append(&mut self.failure_above_steps(failure.as_deref(), steps));
        blocks.append(&mut self.steps(steps, Screenshots::All, page));
        blocks.append(&mut self.attachments(&attachments.iter().collect::<Vec<_>>(), page));
        blocks.append(&mut self.output(stdout.as_ref(), stderr.as_ref(), 18));
        blocks
    }

    pub(super) fn attachments(&mut self, attachments: &[&Attachment], page: Option<&Target>) -> Vec<Block> {
        let (images, files): (Vec<&Attachment>, Vec<_>) =
            attachments.iter().partition(|attachment| self.shows_as_picture(attachment));
        let pictures: Vec<_> = images.into_iter().map(|image| self.picture(image)).collect();
        let files: Vec<_> = files
            .into_iter()
            .map(|file| Fact { label: kind(file).into(), value: file_line(file, page, self.export.assets) })
            .collect();
        (!pictures.is_empty())
            .then_some(Block::Pictures(pictures))
            .into_iter()
            .chain((!files.is_empty()).then_some(Block::Facts(files)))
            .collect()
    }

    fn narrative(&self, narrative: &Narrative) -> Vec<Block> {
        let mut blocks = Vec::new();
        if let Some(writer) = &narrative.writer {
            let Writer { name, model, written_at, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens } =
                writer;
            let tokens = [
                (input_tokens, "in"),
                (output_tokens, "out"),
                (cache_read_tokens, "read from cache"),
                (cache_write_tokens, "written to cache"),
            ];
            let tokens: Vec<String> = tokens
                .into_iter()
                .filter_map(|(count, label)| Some(format!("{} {label}", wording::number((*count)?))))
                .collect();
            blocks.push(Block::Note(join_with_dots([
                model
                    .as_ref()
                    .map(|model| Span::from(format!("Written by a model ({model}), and shown as supplied")).bold()),
                name.as_ref()
                    .map(|name| format!("{} {name}", if model.is_some() { "Writer:" } else { "Written by" }).into()),
                written_at.map(|time| self.time(time).into()),
                (!tokens.is_empty()).then(|| format!("Tokens: {}", tokens.join(", ")).into()),
            ])));
        }
        blocks.push(Block::Quote(narrative::blocks(&narrative.markdown)));
        blocks
    }
}

fn database_check(check: &DatabaseCheck) -> Vec<Block> {
    let DatabaseCheck { name, status, query, expected, actual, columns, rows } = check;
    let mut blocks = vec![Block::Heading { level: 4, text: vec![name.into()], marker: Some((*status).into()) }];
    blocks.extend(query.iter().map(|query| Block::code(None, query, 40)));
    blocks.extend(comparison(expected.as_deref(), actual.as_deref()));
    let shown = &rows[..rows.len().min(MAX_QUERY_ROWS)];
    let width = shown.iter().map(|row| row.len()).fold(columns.len(), usize::max);
    let titles = (0..width).map(|index| {
        (columns.get(index).map_or_else(|| format!("{}", index + 1).into(), |name| name.shared().clone()), false)
    });
    let cell = |value: &Option<Text>| vec![value.as_ref().map_or(Span::from("NULL").muted(), Span::from)];
    blocks.append(&mut grid(titles.collect(), shown.iter().map(|row| row.iter().map(cell).collect()).collect(), 0));
    blocks.extend((rows.is_empty() && width > 0).then(|| Block::note("No rows")));
    blocks.extend(more_in_json(rows.len() - shown.len()).map(Block::Note));
    blocks
}

pub fn properties(properties: &[Property]) -> Option<Vec<Fact>> {
    let fact = |property: &Property| Fact {
        label: Span::from(&property.name).text,
        value: property.value.iter().map(Span::from).collect(),
    };
    (!properties.is_empty()).then(|| properties.iter().map(fact).collect())
}

pub fn kind(file: &Attachment) -> &'static str {
    match file.media_type.as_deref().unwrap_or_default() {
        media_type if media_type.starts_with("video/") => "Video",
        media_type if media_type.starts_with("image/") => "Image",
        "application/zip" if file.name.as_ref().is_some_and(|name| name.to_lowercase().contains("trace")) => "Trace",
        _ => "File",
    }
}

/// The line for an attachment that is not shown as a picture: its name, a link to it, and whether it was kept.
pub fn file_line(file: &Attachment, page: Option<&Target>, assets: &dyn Assets) -> Line {
    let Attachment { name, path, url, size, content, media_type: _, from_trace: _ } = file;
    let beside_report = || {
        content.file().and(path.as_deref()).filter(|_| assets.may_link_beside()).and_then(|path| {
            Target::url(&format!("./{}", path.replace('%', "%25").replace('#', "%23").replace('?', "%3F")))
        })
    };
    let link = (path.as_deref().filter(|_| *content != Content::Missing))
        .and_then(|name| assets.link(name, content.file()))
        .as_deref()
        .or(url.as_deref())
        .and_then(Target::url)
        .or_else(|| page.cloned())
        .or_else(beside_report);
    let state = match size {
        Some(size) => format!("  kept, {}", wording::size(*size)),
        None if url.is_some() => "  kept online".into(),
        None => "  not kept".into(),
    };
    vec![name.as_ref().map_or("attachment".into(), Span::from).link(link), Span::from(state).muted()]
}
