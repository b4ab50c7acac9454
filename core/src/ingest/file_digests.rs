//! Computes the SHA-256 of attachments for an export. An import does not, because most outputs have no use for it.

use alloc::{borrow::Cow, string::String, vec::Vec};

use hashbrown::{HashMap, HashSet};

use super::{Report, Shard, attachments::junit_paths};
use crate::{
    base::{Assets, Export, digest::sha256},
    model::{Attachment, Content, FileDigest, Text, walk::each_attachment},
};

/// The digests that a JSON export states.
pub(crate) struct FileDigests {
    computed: HashMap<FileKey, FileDigest>,
    junit: HashSet<Text>,
}

/// An attachment's path in the report, and in the host's tree.
type FileKey = (Option<Text>, Option<String>);

fn key(attachment: &Attachment) -> FileKey {
    (attachment.path.clone(), attachment.content.file().map(String::from))
}

impl FileDigests {
    /// Hashes those of `attachments` that have no digest yet.
    pub fn of(attachments: &[Attachment], report: &Report, &Export { assets, workers, .. }: &Export) -> Self {
        let digests = Self { computed: HashMap::new(), junit: junit_paths(&report.execution) };
        let digest = |attachment: &Attachment| match &attachment.content {
            Content::File(_) if !assets.may_hash_files() => None,
            Content::File(path) if attachment.is_image_or_video() => {
                Some(FileDigest { sha256: assets.sha256(path)?, masked: false })
            }
            _ => Some(report.masked_bytes_and_digest(attachment, assets)?.1),
        };
        let wanted = attachments.iter().filter(|attachment| attachment.sha256.is_none() && digests.has_one(attachment));
        let found = workers.map(wanted, |attachment| Some((key(attachment), digest(attachment)?)));
        Self { computed: found.into_iter().flatten().collect(), ..digests }
    }

    pub fn get(&self, attachment: &Attachment) -> Option<FileDigest> {
        let digest = || attachment.digest().or_else(|| self.computed.get(&key(attachment)).cloned());
        self.has_one(attachment).then(digest)?
    }

    /// Masking a large JUnit file would take longer than all the rest of the export, and `sources` has its hash.
    fn has_one(&self, attachment: &Attachment) -> bool {
        let is_junit = || attachment.path.as_ref().is_some_and(|path| self.junit.contains(path));
        attachment.size.is_some_and(|size| size <= Shard::LARGE as u64 || !is_junit())
    }
}

impl Report {
    /// Like [`Self::masked_bytes`], with the digest of those bytes.
    pub fn masked_bytes_and_digest(
        &self,
        attachment: &Attachment,
        assets: &dyn Assets,
    ) -> Option<(Vec<u8>, FileDigest)> {
        let bytes = attachment.content.load(assets)?;
        let masked =
            self.mask_file(attachment, Cow::Borrowed(&bytes)).map(|it| (*it != *bytes).then(|| it.into_owned()))?;
        let sha256 = sha256(masked.as_ref().unwrap_or(&bytes));
        let digest = FileDigest { sha256, masked: attachment.masked || masked.is_some() };
        Some((masked.unwrap_or(bytes), digest))
    }

    /// Records the digests of the attachments, for a server, which does not read them again for a JSON export.
    pub fn record_digests(&mut self, digest_of: impl Fn(&Attachment) -> Option<FileDigest>) {
        each_attachment(&mut self.execution, |attachment| {
            if attachment.content != Content::Missing {
                attachment.set_digest(digest_of(attachment));
            }
        });
    }
}
