//! Streams a large file, or the files of a multi-file format, without holding them in memory.

use std::{
    cell::Cell,
    io::{self, Read},
};

use encoding_rs::Encoding;
use sha2::{Digest, Sha256};

use super::file::{InputFile, damaged};
use crate::{
    base::{
        Result, Settings, Workers,
        digest::{hexadecimal, sha256},
    },
    ingest::{
        Shard, detect,
        formats::{Folder, Format, Parser},
        read::{FileFacts, check_name, post_process, with_line_number},
        syntax::{Lines, StreamedLines, decode, xml::Xml},
    },
    model::{Text, file_name},
};

/// The streaming equivalent of [`Shard::read`], for a file that is within its size limit and starts with `head`.
/// Returns `None` if its format cannot be streamed or reading fails. The caller then loads it whole.
pub fn file(path: &str, file: &InputFile, head: &[u8], settings: &Settings, workers: &dyn Workers) -> Option<Shard> {
    check_name(path).ok()?;
    let ((start, ..), size) = (decode(head), file.size);
    let format = detect::format_of(&detect::outline(path, &start))?;
    let parse = |input: &mut dyn Read| {
        let (results, damaged) = match format.parser {
            Parser::Xml(read) => {
                let mut xml = Xml::new(input, head, size as usize);
                (read(&mut xml, settings), xml.damaged())
            }
            Parser::Lines(read) => by_lines(input, |lines| read(lines, settings)),
            Parser::Text(_) | Parser::Bytes(_) | Parser::Absent | Parser::Folder { .. } => return None,
        };
        Some(results.and_then(|results| {
            post_process(results, format, &FileFacts { path, head: &start, size, damaged }, settings)
        }))
    };
    let (results, digest) = match (format.parse_in_parallel, format.parser) {
        (Some(parse), _) => {
            let (results, hash) = read_checked(file, |input| parse(input, size, workers)).ok()??;
            (Ok(results), hexadecimal(&hash.finalize()).into())
        }
        (None, Parser::Text(_) | Parser::Bytes(_) | Parser::Absent | Parser::Folder { .. }) => return None,
        // Hash while parsing, because a second pass would decompress the file again.
        _ if file.is_packed() => {
            read_hashed(file, parse).ok().and_then(|(results, digest)| Some((results?, digest)))?
        }
        _ => {
            let (results, hashed) = workers.join(|| read_checked(file, parse), || read_hashed(file, |_| ()));
            (results.ok()??, hashed.ok()?.1)
        }
    };
    Some(Shard::new(path, Some(format), results, size, digest))
}

/// Reads a [`Parser::Folder`] format. `parts` are its files with their paths, the index file first. The caller has
/// checked their total size.
pub fn folder(format: &'static Format, parts: &[&(String, InputFile)], settings: &Settings) -> Option<Shard> {
    let (Parser::Folder { read, .. }, (path, _)) = (format.parser, parts.first()?) else { return None };
    let size = parts.iter().map(|(_, file)| file.size).sum();
    let digests: Result<Vec<_>> = parts.iter().map(|(_, file)| Ok(read_hashed(file, |_| ())?.1.to_string())).collect();
    let digest = match digests {
        Ok(digests) => sha256(digests.concat().as_bytes()),
        Err(error) => return Some(Shard::refused(path, error)),
    };
    let folder = FolderFiles { parts, damaged: Cell::new(None) };
    let results = read(&folder, settings).and_then(|results| {
        post_process(results, format, &FileFacts { path, head: "", size, damaged: folder.damaged.get() }, settings)
    });
    // If the error names one of the files, keep that name: it is more precise than the index file's.
    let part = results.as_ref().err().and_then(|error| error.file.clone());
    let shard = Shard::new(path, Some(format), results, size, digest);
    Some(Shard { results: shard.results.map_err(|error| error.in_file(part.as_deref().unwrap_or(path))), ..shard })
}

struct FolderFiles<'a> {
    parts: &'a [&'a (String, InputFile)],
    damaged: Cell<Option<&'static Encoding>>,
}

impl Folder for FolderFiles<'_> {
    fn names(&self) -> Vec<&str> {
        self.parts.iter().map(|(path, _)| file_name(path)).collect()
    }

    fn lines(&self, name: &str, read: &mut dyn FnMut(&mut dyn Lines) -> Result<()>) -> Result<()> {
        let found = self.parts.iter().find(|(path, _)| file_name(path) == name);
        let (path, file) = found.ok_or_else(|| damaged(format!("it has no {name}")))?;
        let (outcome, damaged) = read_checked(file, |input| by_lines(input, read))?;
        self.damaged.set(self.damaged.get().or(damaged));
        outcome.map_err(|error| error.in_file(path))
    }
}

/// Calls `read` with the lines of `input`. Also returns the encoding, if some bytes were invalid in it.
fn by_lines<T>(
    input: &mut dyn Read,
    read: impl FnOnce(&mut dyn Lines) -> Result<T>,
) -> (Result<T>, Option<&'static Encoding>) {
    let mut lines = StreamedLines::new(input);
    (with_line_number(&mut lines, read), lines.text.damaged)
}

/// Like [`read_checked`], and also returns the file's SHA-256.
fn read_hashed<T>(file: &InputFile, read: impl FnOnce(&mut dyn Read) -> T) -> Result<(T, Text)> {
    let mut hash = Sha256::new();
    let outcome = read_observed(file, &mut |bytes| hash.update(bytes), read)?;
    Ok((outcome, hexadecimal(&hash.finalize()).into()))
}

/// Streams the file to `read`. Fails if the file cannot be read to its declared size, whatever `read` returns.
fn read_checked<T>(file: &InputFile, read: impl FnOnce(&mut dyn Read) -> T) -> Result<T> {
    read_observed(file, &mut |_| (), read)
}

fn read_observed<T>(
    file: &InputFile,
    observe: &mut dyn FnMut(&[u8]),
    read: impl FnOnce(&mut dyn Read) -> T,
) -> Result<T> {
    file.read(|input| {
        // A log on disk may still be growing, so stop at its size. Ask a zip entry for one more byte, because its
        // checksum is verified only at the end.
        let input = input.take(file.size.saturating_add(file.is_packed().into()));
        let mut input = ObservedReader { input, observe, length: 0, has_failed: false };
        let outcome = read(&mut input);
        io::copy(&mut io::BufReader::with_capacity(64 << 10, &mut input), &mut io::sink())?;
        let is_whole = input.length == file.size && !input.has_failed;
        is_whole.then_some(outcome).ok_or_else(|| io::Error::other("it does not have the size it states"))
    })
}

/// A reader that passes every byte it reads to `observe`.
struct ObservedReader<'a, R> {
    input: R,
    observe: &'a mut dyn FnMut(&[u8]),
    length: u64,
    has_failed: bool,
}

impl<R: Read> Read for ObservedReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer).inspect_err(|_| self.has_failed = true)?;
        (self.observe)(&buffer[..length]);
        self.length += length as u64;
        Ok(length)
    }
}
