//! Keeps an output from destroying signatures, which cannot be given again without their signers.

use std::{
    fs::{self, File},
    io::{Read, Seek, SeekFrom},
    path::Path,
};

use testprint_core::{Code, Error, Result};
use testprint_seal::{Meaning, Signature, Signer};

use crate::{
    output::Outputs,
    seals::{MAX_DOCUMENT_MIB, read_file},
    summary::one_line,
};

/// How much of a file's end is searched for a signature, so that a large unsigned report need not be read.
const TAIL: i64 = 1 << 20;

/// Refuses to overwrite a signed PDF with a new report.
pub fn protect(outputs: &Outputs) -> Result<()> {
    outputs.files().try_for_each(|path| refuse_loss(path, signatures_in(path)))
}

/// Like [`protect`], where the output is `pdf` with a further signature by `signer`.
pub fn protect_when_signing(outputs: &Outputs, pdf: &Path, signer: &Signer) -> Result<()> {
    if fs::canonicalize(pdf).is_ok_and(|real| outputs.replaces(&real)) {
        return Ok(());
    }
    let certificate = |signature: &Signature| signature.signer.as_ref().map(|signer| signer.sha256.clone());
    outputs.files().try_for_each(|path| {
        let mut lost = signatures_in(path);
        lost.retain(|old| certificate(old).as_ref() != Some(&signer.sha256));
        let kept = if lost.is_empty() { Vec::new() } else { signatures_in(pdf) };
        lost.retain(|old| {
            !kept.iter().any(|it| certificate(it) == certificate(old) && it.claimed_time == old.claimed_time)
        });
        refuse_loss(path, lost)
    })
}

/// A signature that means `prepared` does not count: whoever makes the report again, such as a pipeline, gives it again.
fn refuse_loss(path: &Path, lost: Vec<Signature>) -> Result<()> {
    let Some(signer) = lost.into_iter().filter(|it| it.meaning != Some(Meaning::Prepared)).find_map(|it| it.signer)
    else {
        return Ok(());
    };
    let cause = format!("this output would overwrite a PDF that {} has signed", one_line(&signer.name, 160));
    Err(Error::new(Code::InvalidOption, cause)
        .in_file(path.display())
        .hint("write to another file, or delete this one first"))
}

fn signatures_in(path: &Path) -> Vec<Signature> {
    let pdf = (path.is_file() && may_be_signed(path)).then(|| read_file(path, MAX_DOCUMENT_MIB).ok()).flatten();
    pdf.and_then(|pdf| testprint_seal::verify(&pdf, &[], &[]).ok()).map(|found| found.signatures).unwrap_or_default()
}

fn may_be_signed(path: &Path) -> bool {
    let (mut head, mut tail) = (Vec::new(), Vec::new());
    _ = File::open(path).and_then(|mut file| {
        (&mut file).take(16).read_to_end(&mut head)?;
        // A shorter file is read on from here.
        _ = file.seek(SeekFrom::End(-TAIL));
        if testprint_seal::is_pdf(&head) { file.read_to_end(&mut tail) } else { Ok(0) }
    });
    testprint_seal::mentions_signature(&tail)
}
