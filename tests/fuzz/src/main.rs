//! Every fuzz target in one program, so that they share a build. `FUZZ_TARGET` chooses one.

#![no_main]

mod checks;
mod checksums;
mod mutate;
mod seal;

use std::{
    collections::HashSet,
    env,
    io::{Cursor, Write},
    sync::{Arc, LazyLock},
};

use base64::prelude::{BASE64_STANDARD, Engine};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use testprint_core::{
    Format, Serial, Settings, Shard,
    files::{Entry, EntryKind, PartContent},
    is_requirement_list,
    model::{RequirementList, requirement_key},
};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use self::checks::{Case, SETTINGS};

static TARGET: LazyLock<String> = LazyLock::new(|| env::var("FUZZ_TARGET").expect("FUZZ_TARGET names the target"));

/// In the targets that take several files, this and a path start each file.
const NEXT_FILE: &str = "\n@@ ";

fuzz_target!(|data: &[u8]| -> Corpus {
    match TARGET.as_str() {
        "archive" => archive(data),
        "folder" => folder(data),
        "playwright-html" => packed(data, |zip| {
            let url = format!("data:application/zip;base64,{}", BASE64_STANDARD.encode(zip));
            format!("<title>Playwright Test Report</title><template>{url}</template>").into()
        }),
        "playwright-trace" | "xlsx" => packed(data, |zip| zip),
        "image" => image(data),
        "pdf" => pdf(data),
        "large" => large(data),
        "stored" => stored(data),
        "baseline" => baseline(data),
        "embedded" => embedded(data),
        "requirements" => requirements(data),
        "settings" => settings(data),
        "signed-pdf" => seal::signed_pdf(data),
        "signature" => seal::signature(data),
        "key" => seal::key(data),
        format => reader(format, data),
    }
    .map_or(Corpus::Reject, |()| Corpus::Keep)
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match TARGET.as_str() {
        "archive" | "embedded" | "image" | "signed-pdf" | "signature" | "key" => {
            libfuzzer_sys::fuzzer_mutate(data, size, max_size)
        }
        _ => mutate::text(data, size, max_size, seed),
    }
});

fn file(bytes: Vec<u8>) -> PartContent<'static> {
    PartContent::File(bytes.len() as u64, Arc::new(bytes))
}

fn files(files: Vec<(&str, Vec<u8>)>) -> PartContent<'static> {
    let entry = |(path, bytes): (&str, Vec<u8>)| Entry {
        path: path.into(),
        kind: EntryKind::File(bytes.len() as u64, Arc::new(bytes)),
    };
    PartContent::Folder(Box::new(files.into_iter().map(entry).collect::<Vec<_>>().into_iter()))
}

/// Input of another format is turned away, so that the time goes to this reader.
fn reader(format: &str, data: &[u8]) -> Option<()> {
    Shard::read("results", data, &SETTINGS, &Serial).format().filter(|found| *found == format)?;
    read_and_write(data.into());
    Some(())
}

fn read_and_write(bytes: Vec<u8>) {
    if let Some(case) = Case::import(file(bytes), &SETTINGS) {
        case.write(Format::Html);
        case.write(Format::Markdown);
        case.check_round_trips();
    }
}

/// For a format that is a zip, or holds one. The input lists the entries, as a mutated zip would only fail its checksums.
fn packed(data: &[u8], into_file: fn(Vec<u8>) -> Vec<u8>) -> Option<()> {
    read_and_write(into_file(zip(data)?));
    Some(())
}

fn zip(data: &[u8]) -> Option<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in listed(data)? {
        zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored)).ok()?;
        zip.write_all(text.as_bytes()).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}

/// The paths and texts of the files that the input lists.
fn listed(data: &[u8]) -> Option<impl Iterator<Item = (&str, &str)>> {
    Some(str::from_utf8(data).ok()?.split(NEXT_FILE).skip(1).filter_map(|file| file.split_once('\n')))
}

fn folder(data: &[u8]) -> Option<()> {
    let case = Case::import(files(listed(data)?.map(|(path, text)| (path, text.into())).collect()), &SETTINGS)?;
    case.write(Format::Bundle);
    case.check_round_trips();
    Some(())
}

fn archive(data: &[u8]) -> Option<()> {
    testprint_core::files::is_archive(data).then_some(())?;
    if let Some(case) = Case::import(file(checksums::mend_tar(data.into())), &SETTINGS) {
        case.write(Format::Bundle);
    }
    Some(())
}

fn image(data: &[u8]) -> Option<()> {
    let results = "<testsuite><testcase name='a'><system-out>[[ATTACHMENT|a.png]]</system-out></testcase></testsuite>";
    let input = files(vec![("junit.xml", results.into()), ("a.png", checksums::mend_png(data.into()))]);
    Case::import(input, &SETTINGS).expect("an image never spoils the results").write(Format::Pdf);
    Some(())
}

fn embedded(data: &[u8]) -> Option<()> {
    data.starts_with(b"%PDF-").then_some(())?;
    Shard::unpacked_size(data);
    read_and_write(data.into());
    Some(())
}

fn pdf(data: &[u8]) -> Option<()> {
    Case::import(file(data.into()), &SETTINGS)?.write(Format::Pdf);
    Some(())
}

/// A file over 256 KiB is read in pieces. Spaces at the end of a line move the rest of this one across that border.
fn large(data: &[u8]) -> Option<()> {
    let shard = Shard::read("results", data, &SETTINGS, &Serial);
    let format = shard.format()?;
    let middle = data.len() / 2 + data[data.len() / 2..].iter().position(|byte| *byte == b'\n')?;
    let padded =
        [&data[..middle], &vec![b' '; (256 << 10) - middle - (data.len() - middle) / 2], &data[middle..]].concat();
    let is_json_or_xml = matches!(data.first(), Some(b'<' | b'{' | b'['));
    let has_same_format = Shard::read("results", &padded, &SETTINGS, &Serial).format() == Some(format);
    let (small, large) = (Case::import(file(data.into()), &SETTINGS)?, Case::import(file(padded), &SETTINGS)?);
    if is_json_or_xml && has_same_format {
        large.assert_same_verdict(&small);
    }
    Some(())
}

/// Its digest gives the damage, so that each change of the file tries another.
fn stored(data: &[u8]) -> Option<()> {
    Case::import(file(data.into()), &SETTINGS)?.check_stored(&crc32fast::hash(data).to_be_bytes());
    Some(())
}

fn baseline(data: &[u8]) -> Option<()> {
    let mut cases = listed(data)?.filter_map(|(_, text)| Case::import(file(text.into()), &SETTINGS));
    let baseline = cases.next()?;
    cases.last()?.check_against(baseline);
    Some(())
}

fn settings(data: &[u8]) -> Option<()> {
    if let Ok(settings) = Settings::parse(str::from_utf8(data).ok()?) {
        let results = include_bytes!("../../fixtures/formats/junit.xml");
        Case::import(file(results.into()), &settings)?.write(Format::Html);
    }
    Some(())
}

/// The files are read as one list, and again as the entries of a workbook or a ReqIFz archive.
fn requirements(data: &[u8]) -> Option<()> {
    let (files, zip): (Vec<_>, _) = (listed(data)?.map(|(path, text)| (path, text.as_bytes())).collect(), zip(data)?);
    for files in [&files[..], &[("list", &zip[..])]] {
        files.iter().for_each(|(name, bytes)| _ = is_requirement_list(name, bytes, &SETTINGS));
        let Ok(RequirementList { requirements, .. }) = RequirementList::read(files, &SETTINGS) else { continue };
        let ids: HashSet<_> = requirements.iter().map(|requirement| requirement_key(&requirement.id)).collect();
        assert!(!ids.is_empty() && !ids.contains("") && ids.len() == requirements.len(), "ids: {ids:?}");
        for start in 0..requirements.len() {
            let mut ancestors = std::iter::successors(Some(start), |at| requirements[*at].parent);
            assert_eq!(ancestors.nth(requirements.len()), None, "a circle of parents");
        }
    }
    Some(())
}
