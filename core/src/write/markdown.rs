//! A document as GitHub's Markdown, short enough for a pull request's comment.

use alloc::{format, string::String, vec::Vec};

use crate::{
    base::{Result, Sink},
    present::{
        document::{Block, Document, Fact, Marker, Row, Rows, Signer, Span, Step, Style, Target, Tone, parts::Part},
        language::{Language, say_count},
    },
};

/// GitHub allows 65,536 characters in a comment and 1 MiB in a job summary. This limit leaves room for the caller's own
/// lines.
const LIMIT: usize = 60_000;

pub(crate) fn write(document: &Document, sink: &mut dyn Sink) -> Result<()> {
    let (mut out, language) = (String::new(), document.language);
    let mut add = |write: &dyn Fn(usize) -> (String, bool)| {
        let room = LIMIT.saturating_sub(out.len());
        let (text, whole) = write(room);
        if (1..=room).contains(&text.len()) {
            out.extend([&text, "\n\n"]);
        }
        whole && text.len() <= room
    };
    // A table piece of `LIMIT / 16` rows already exceeds the limit, so no later piece of it is needed.
    let complete = document.body.divide(16, LIMIT / 16).into_iter().all(|piece| {
        piece.open(|part| match part {
            Part::Blocks(blocks) => {
                blocks.iter().all(|next| each_part(language, next, &mut |text| add(&|_| (text.into(), true))))
            }
            Part::Rows(rows) => add(&|room| table(language, rows, room)),
        })
    });
    if !complete {
        let note = language.get("The rest is left out to fit a comment. The PDF and HTML reports have all of it.");
        out.extend(["**", &escape(note), "**\n\n"]);
    }
    out.push_str(&format!("<sub>{} · {}</sub>\n", escape(&document.id), escape(&document.generated_by)));
    sink.write(out.as_bytes())
}

/// Passes a block's text to `add` until that returns false. Steps and tabs come in parts, so that those that fit are
/// kept.
fn each_part(language: &Language, whole: &Block, add: &mut dyn FnMut(&str) -> bool) -> bool {
    match whole {
        Block::Steps(list) => list.chunks(1).all(|step| add(&steps(language, step))),
        Block::Tabs(tabs) => {
            tabs.paper_order().flat_map(|index| &tabs.tabs[index].blocks).all(|next| each_part(language, next, add))
        }
        _ => add(&block(language, whole)),
    }
}

fn blocks(language: &Language, blocks: &[Block]) -> String {
    blocks.iter().map(|one| block(language, one)).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn block(language: &Language, block: &Block) -> String {
    match block {
        Block::Band { title, marker: status, facts } => {
            format!("## {} · {}\n\n{}", marker(status), line(title), inline_facts(facts))
        }
        // The cover's figures are left out, because the first section repeats them.
        Block::Cover(cover) => {
            format!("## {} · {}\n\n{}", escape(&cover.title), escape(&cover.subtitle), inline_facts(&cover.facts))
        }
        Block::EndPage { title, terms, anchor: _ } => {
            let terms: String =
                terms.iter().map(|term| format!("- **{}**: {}\n", escape(&term.label), line(&term.value))).collect();
            format!("<details><summary>{}</summary>\n\n{terms}\n</details>", escape(title))
        }
        Block::Chart(chart) => {
            format!("**{}**\n\n{}", escape(&chart.title), table(language, chart.table(language).all(), LIMIT / 8).0)
        }
        Block::Notice { tone, title, lines } => {
            let kind = if matches!(tone, Tone::Neutral | Tone::Good) { "NOTE" } else { "WARNING" };
            let shown = lines.iter().take(20).map(|text| format!("\n- {}", line(text)));
            let rest = (lines.len() > 20)
                .then(|| say_count!(language, lines.len() as u64 - 20, "and {count} more", "and {count} more"));
            let rest = rest.map(|rest| format!("\n- {}", escape(&rest)));
            indent("> ", "> ", &format!("[!{kind}]\n**{}**{}", line(title), shown.chain(rest).collect::<String>()))
        }
        Block::Figures { figures, shares: _ } => {
            let labels = row(figures.iter().map(|figure| escape(&figure.label)));
            format!(
                "{labels}\n{}\n{}",
                row(figures.iter().map(|_| "--:".into())),
                row(figures.iter().map(|figure| format!("**{}**", escape(&figure.value))))
            )
        }
        Block::Heading { level, text, marker: status, anchor: _ } => {
            let status = status.as_ref().map(|status| format!("{} · ", marker(status))).unwrap_or_default();
            format!("{} {status}{}", "#".repeat(usize::from(*level) + 2), line(text))
        }
        Block::Paragraph(text) => line(text),
        Block::Contents { .. } | Block::Reference(_) => String::new(),
        Block::Note(text) | Block::Label(text) => format!("<sub>{}</sub>", line(text)),
        Block::Facts(facts) => facts
            .iter()
            .map(|Fact { label, value }| format!("- {}: {}", escape(label), line(value)))
            .collect::<Vec<_>>()
            .join("\n"),
        Block::Code { label, text } => {
            let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
            let code = format!("{fence}text\n{text}\n{fence}");
            label
                .as_deref()
                .map(escape)
                .map_or(code.clone(), |label| format!("<details><summary>{label}</summary>\n\n{code}\n\n</details>"))
        }
        Block::Table(rows) => table(language, rows.all(), LIMIT / 4).0,
        Block::Steps(list) => steps(language, list),
        Block::Tabs(tabs) => {
            tabs.paper_order().map(|index| blocks(language, &tabs.tabs[index].blocks)).collect::<Vec<_>>().join("\n\n")
        }
        Block::List { start, items } => {
            let item = |(offset, item): (u64, &Vec<Block>)| {
                let bullet = start.map_or("- ".into(), |start| format!("{}. ", (start + offset).min(999_999_999)));
                indent(&bullet, &" ".repeat(bullet.len()), &blocks(language, item))
            };
            (0..).zip(items).map(item).collect::<Vec<_>>().join("\n")
        }
        Block::Quote(inner) => indent("> ", "> ", &blocks(language, inner)),
        Block::Section(section) => blocks(language, &section.blocks),
        Block::Pictures(pictures) => pictures
            .iter()
            .map(|picture| format!("- {}: {}", escape(language.get("Image")), escape(&picture.name)))
            .collect::<Vec<_>>()
            .join("\n"),
        Block::SignOff(signers) => {
            let title = |Signer { meaning, role, .. }: &Signer| match role {
                Some(role) => escape(&language.with_remark(meaning, role)),
                None => escape(meaning),
            };
            let rows: String = signers.iter().map(|signer| format!("\n| {} | | | |", title(signer))).collect();
            let [name, date, signature] = Block::sign_off_fields(language).map(escape);
            format!("| | {name} | {date} | {signature} |\n| --- | --- | --- | --- |{rows}")
        }
    }
}

/// The steps as one flat list, whose numbers show their depth.
fn steps(language: &Language, steps: &[Step]) -> String {
    let item = |step: &Step| {
        let status = step.marker.as_ref().map(marker).unwrap_or_default();
        let text =
            format!("{status} {} {}\n\n{}", escape(&step.number), line(&step.title), blocks(language, &step.body));
        let inner = (!step.steps.is_empty()).then(|| self::steps(language, &step.steps));
        [indent("- ", "  ", text.trim())].into_iter().chain(inner)
    };
    steps.iter().flat_map(item).collect::<Vec<_>>().join("\n\n")
}

fn inline_facts(facts: &[Fact]) -> String {
    facts
        .iter()
        .map(|fact| format!("**{}** {}", escape(&fact.label), line(&fact.value)))
        .collect::<Vec<_>>()
        .join(" · ")
}

/// Returns the rows that fit in `room` bytes, and whether all did. A long table starts collapsed.
fn table(language: &Language, table: Rows, room: usize) -> (String, bool) {
    let folded = table.total > 12;
    let mut text = if folded {
        format!("<details><summary>{}</summary>\n\n", escape(language.get("Show the table")))
    } else {
        String::new()
    };
    text += &row(table.columns.iter().map(|column| escape(&column.title)));
    text.extend(["\n", &row(table.columns.iter().map(|column| if column.numeric { "--:" } else { "---" }.into()))]);
    let mut shown = 0;
    for content in table.rows {
        let next = match content {
            Row::Cells { cells, .. } => row(cells.iter().map(|cell| line(cell))),
            Row::Entry { marker: status, text, remark, anchor: _ } => {
                let cells =
                    [marker(status), line(text), line(remark)].into_iter().chain(core::iter::repeat(String::new()));
                row(cells.take(table.columns.len()))
            }
            // A Markdown cell cannot span columns, so the title goes in the flexible-width column.
            Row::Group { title, remark: _ } => row(table.columns.iter().map(|column| match column.width {
                crate::present::document::Width::Share(_) => format!("<b>{}</b>", line(title)),
                crate::present::document::Width::Points(_) => String::new(),
            })),
        };
        if text.len() + next.len() + 80 > room {
            break;
        }
        text.extend(["\n", &next]);
        shown += 1;
    }
    if shown < table.total {
        let note =
            say_count!(language, (table.total - shown) as u64, "{count} row left out.", "{count} rows left out.");
        text.extend(["\n\n", &escape(&note)]);
    }
    text += if folded { "\n\n</details>" } else { "" };
    (text, shown == table.total)
}

fn row(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |", cells.collect::<Vec<_>>().join(" | "))
}

fn indent(first: &str, others: &str, text: &str) -> String {
    format!("{first}{}", text.replace('\n', &format!("\n{others}")))
}

fn marker(marker: &Marker) -> String {
    let sign = match marker.tone {
        Tone::Good => "✅",
        Tone::Caution => "⚠️",
        Tone::Bad => "❌",
        Tone::Broken => "💥",
        Tone::Neutral => "➖",
    };
    format!("{sign}\u{A0}{}", escape(&marker.label))
}

fn square(tone: Tone) -> char {
    match tone {
        Tone::Good => '🟩',
        Tone::Caution => '🟨',
        Tone::Bad | Tone::Broken => '🟥',
        Tone::Neutral => '⬜',
    }
}

/// Styles are written as HTML elements, because `*` and `` ` `` take effect only next to certain characters.
fn line(spans: &[Span]) -> String {
    let mut out = String::new();
    for Span { text, style, link, cut: _ } in spans {
        let Style { bold, italic, mono, highlight, marker: status, bar, muted: _ } = *style;
        out.extend(bar.map(square));
        let mut text = status.map_or_else(|| escape(text), |tone| marker(&Marker { tone, label: text.clone() }));
        for (_, element) in
            [(bold || highlight.is_some(), "b"), (italic, "i"), (mono, "code")].into_iter().filter(|(used, _)| *used)
        {
            text = format!("<{element}>{text}</{element}>");
        }
        match link {
            Some(Target::Url(url)) => out += &format!("[{text}]({})", url.replace('&', "&amp;")),
            Some(Target::Anchor(_)) | None => out += &text,
        }
    }
    // Leading spaces would make a code block.
    out.trim().into()
}

fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut previous = ' ';
    for (at, character) in text.char_indices() {
        // Digits and a dot or bracket start a list.
        let after_number =
            previous.is_ascii_digit() && text[..at].trim_start().bytes().take(11).all(|byte| byte.is_ascii_digit());
        match character {
            '\n' => out.push_str("<br>"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            // GitHub finds mentions, references and emoji codes after it has read the escapes. A word joiner stops it.
            '@' => out.push_str("@&#8288;"),
            '#' => out.push_str("\\#&#8288;"),
            ':' if text[at + 1..].starts_with(|next: char| next.is_ascii_alphanumeric() || next == '+')
                && !previous.is_ascii_digit() =>
            {
                out.push_str(":&#8288;")
            }
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '!' => out.extend(['\\', character]),
            '-' | '+' | '=' if text[..at].trim_start().is_empty() => out.extend(['\\', character]),
            '.' | ')' if after_number && !text[at + 1..].starts_with(|next: char| next.is_ascii_digit()) => {
                out.extend(['\\', character])
            }
            _ => out.push(character),
        }
        previous = character;
    }
    out
}
