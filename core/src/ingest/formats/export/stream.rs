//! Parses a large export in chunks, on all workers. It relies on testprint's own layout, with one run on each line.
//!
//! If a line does not parse, the layout differs or the digest does not fit, the caller falls back to parsing the whole file.

use std::io::{BufRead, BufReader, Read};

use sha2::{Digest, Sha256};

use crate::{
    base::{
        Job, Workers,
        content_digest::{ContentHash, FIELD_START, Integrity},
        workers,
    },
    ingest::formats::{Results, export, shared::capacity::reserve_run},
    model::Run,
};

/// The most bytes that may precede the runs.
const MAX_HEAD: u64 = 16 << 20;
/// How many bytes are read at once. They are split into jobs of about [`JOB_BYTES`] each.
const READ_BYTES: u64 = 2 << 20;
const JOB_BYTES: usize = 64 << 10;

pub fn read(input: &mut dyn Read, size: u64, workers: &dyn Workers) -> Option<(Results, Sha256)> {
    let (mut input, mut head) = (BufReader::new(input.take(size)), String::new());
    input.by_ref().take(MAX_HEAD).read_line(&mut head).ok().filter(|_| head.ends_with("\"runs\":[\n"))?;

    let (mut hash, mut content, mut done) = (Sha256::new_with_prefix(&head), ContentHash::default(), 0);
    let data = if head.starts_with("{\"schema\":") { head.split_once(",\"data\":")?.1 } else { &head };
    content.update(data.as_bytes());
    let (mut runs, mut bytes) = (Vec::new(), Vec::with_capacity(size.min(READ_BYTES) as usize + JOB_BYTES));
    let (runs_size, mut left) = (size - head.len() as u64, size - head.len() as u64);
    while left > 0 {
        let start = bytes.len();
        let length = input.by_ref().take(READ_BYTES).read_to_end(&mut bytes).ok().filter(|length| *length > 0)?;
        left -= length as u64;
        // Every run but the last has a comma after it.
        let from = start.saturating_sub(1);
        let whole = memchr::memmem::rfind(&bytes[from..], b",\n").map_or(0, |at| from + at + 2);

        let mut parsed = workers::Results::default();
        let hashing: [Job; 2] =
            [Box::new(|| hash.update(&bytes[start..])), Box::new(|| content.update(&bytes[..whole]))];
        workers.run(hashing.into_iter().chain(parsed.jobs(line_chunks(&bytes[..whole]), &parse_runs)).collect());
        for (chunk, own) in line_chunks(&bytes[..whole]).zip(parsed.take()) {
            for run in own? {
                reserve_run(&mut runs, done, runs_size);
                runs.push(run);
            }
            done += chunk.len() as u64;
        }
        bytes.drain(..whole);
    }

    let (last, end) = str::from_utf8(&bytes).ok()?.rsplit_once(']')?;
    serde_json::from_str::<Run>(last).ok()?;
    content.update(last.as_bytes());
    content.update(b"]");
    let digest = content.finish();
    let integrity = match end.strip_prefix(FIELD_START).and_then(|rest| rest.split_once('"')) {
        Some((stated, "}\n" | "}}\n")) if stated == digest => Integrity::Intact,
        None if !head.contains("\"digest\"") && !end.contains("\"digest\"") => Integrity::Unstated,
        _ => return None,
    };
    // Verify that the lines were in the execution's own `runs` array: that array must be empty without the last line,
    // and have one more run with it.
    let read = |runs, last: &str| export::read_after(runs, &format!("{head}{last}]{end}"), size as usize);
    read(Vec::new(), "").filter(|results| results.execution.runs.is_empty())?;
    let count = runs.len() + 1;
    let mut results = read(runs, last).filter(|results| results.execution.runs.len() == count)?;
    results.execution.runs.shrink_to_fit();
    results.integrity = Some(integrity);
    Some((results, hash))
}

/// Splits `lines` into chunks of about [`JOB_BYTES`] that end at line breaks.
fn line_chunks(mut lines: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end = lines
            .get(JOB_BYTES..)
            .and_then(|rest| memchr::memchr(b'\n', rest))
            .map_or(lines.len(), |at| JOB_BYTES + at + 1);
        lines.split_off(..end).filter(|chunk| !chunk.is_empty())
    })
}

fn parse_runs(lines: &[u8]) -> Option<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    for line in str::from_utf8(lines).ok()?.split_terminator('\n') {
        let mut run: Run = serde_json::from_str(line.strip_suffix(',')?).ok()?;
        runs.last().into_iter().for_each(|before| run.share_with(before));
        runs.push(run);
    }
    Some(runs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Format,
        base::{Serial, Settings},
        ingest::Shard,
        testing,
    };

    fn in_pieces(text: &str) -> Option<(Results, Sha256)> {
        read(&mut text.as_bytes(), text.len() as u64, &Serial)
    }

    #[test]
    fn an_export_reads_as_it_does_whole() {
        let case = |number| {
            format!("<testcase classname='c{}' name='größe {number}'><failure>]</failure></testcase>", number / 9)
        };
        let long =
            format!("<testcase name='long'><system-out>{}</system-out></testcase>", "a ".repeat(READ_BYTES as usize));
        let cases = (0..4500).map(case).collect::<String>() + &long + &case(0);
        let text = testing::export(&testing::import(&format!("<testsuite name='s'>{cases}</testsuite>")), Format::Json);

        let (results, hash) = in_pieces(&text).unwrap();
        let whole = Shard::read("a.json", text.as_bytes(), &Settings::default(), &Serial);
        assert_eq!(results.execution.runs.len(), 4502);
        assert_eq!([results.integrity, whole.results.as_ref().unwrap().integrity], [Some(Integrity::Intact); 2]);
        assert!(results.execution == whole.results.unwrap().execution);
        assert!(in_pieces(&text.replacen("größe 3000", "größe 3001", 1)).is_none());
        assert_eq!(Some(crate::digest::hexadecimal(&hash.finalize()).into()), whole.source.sha256);
    }

    #[test]
    fn anything_else_is_left_to_the_other_reader() {
        let run = r#"{"name":"a","status":"passed"}"#;
        let plain = format!("{{\"id\":\"exec_1\",\"runs\":[\n{run},\n{run},\n{run}]}}\n");
        assert_eq!(in_pieces(&plain).unwrap().0.execution.runs.len(), 3);
        for text in [
            plain[..plain.len() - 2].into(),
            plain.replacen(",\n", "\n", 1),
            plain.replacen("passed", "fine", 1),
            plain.replace("\"runs\":[\n", "\"runs\":[],\"other\":{\"runs\":[\n") + "}",
            plain.replace("\"runs\":[\n", &format!("\"runs\":[{run}],\"other\":{{\"runs\":[\n")) + "}",
            plain.replace("exec_1", "run_1"),
        ] {
            assert!(in_pieces(&text).is_none(), "{text}");
        }
    }
}
