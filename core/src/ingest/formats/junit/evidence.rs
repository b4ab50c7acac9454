//! Xray's evidence: files in base64, as the `<item>` children of a property.

use super::Reader;
use crate::{
    base::Result,
    ingest::syntax::too_large,
    model::{Attachment, Content, List, Text},
};

pub const PROPERTY: &str = "testrun_evidence";

/// Playwright names its own attachments without an extension.
const SIGNATURES: &[(&[u8], &str)] = &[
    (b"\x89PNG", "image/png"),
    (b"\xFF\xD8\xFF", "image/jpeg"),
    (b"GIF8", "image/gif"),
    (b"\x1A\x45\xDF\xA3", "video/webm"),
    (b"PK\x03\x04", "application/zip"),
    (b"%PDF", "application/pdf"),
];

impl Reader<'_, '_> {
    /// Reads the items of the current property, and leaves it.
    pub(super) fn evidence(&mut self, attachments: &mut List<Attachment>) -> Result<()> {
        while let Some(item) = self.xml.child()? {
            let [name] = self.xml.values(&item, ["name"])?;
            let start = self.xml.position();
            attachments.push(decode(name, &self.xml.text()?));
            self.evidence_size += self.xml.position() - start;
        }
        Ok(())
    }

    /// Fails once the file, without its evidence, is past the limit on results. Its size alone does not show that.
    pub(super) fn check_size(&self) -> Result<()> {
        let is_within = self.xml.position().min(self.xml.size as u64) <= self.evidence_size + (self.limit_mib << 20);
        if is_within { Ok(()) } else { Err(too_large(self.limit_mib)) }
    }
}

/// An item that is not base64 becomes an attachment that is missing, so that the report says so.
fn decode(name: Option<Text>, encoded: &str) -> Attachment {
    let Some(Attachment { content: Content::Inline(bytes), .. }) = Attachment::from_base64("", encoded) else {
        return Attachment::at(name.as_deref().unwrap_or(PROPERTY));
    };
    let by_content = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)).map(|(_, media_type)| *media_type);
    let fallback = || if str::from_utf8(&bytes).is_ok() { "text/plain" } else { "application/octet-stream" };
    let media_type = by_content.or_else(|| Attachment::media_type_of(name.as_ref()?)).unwrap_or_else(fallback);
    Attachment { name, ..Attachment::inline(media_type, std::sync::Arc::unwrap_or_clone(bytes)) }
}
