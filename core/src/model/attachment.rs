//! References to screenshots and other files.

use alloc::{format, string::String, sync::Arc, vec::Vec};

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use serde::{Deserialize, Deserializer, Serialize};

use super::Text;
use crate::base::Assets;

/// A screenshot, video, trace or other file. The JSON export contains a reference to it, never its bytes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct Attachment {
    /// Defaults to the file's name.
    pub name: Option<Text>,
    /// Defaults to the media type for the path's extension.
    pub media_type: Option<Text>,
    /// Relative to the input's folder. As input, it may be a base64 `data:` URL.
    pub path: Option<Text>,
    /// Where the file is kept online. testprint links to it and never fetches it.
    pub url: Option<Text>,
    /// In bytes. Null if the file was not kept.
    pub size: Option<u64>,
    /// The SHA-256 of the file after masking, as a bundle holds it. It is left out if the file was not kept.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "only_sha256")]
    pub sha256: Option<Text>,
    /// Masking has changed the file, so `sha256` is not that of the original. It is left out where it is false.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    pub masked: bool,
    /// The picture is a frame that Playwright recorded in a trace, and no screenshot that the test took. It is left out
    /// where it is false.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    pub from_trace: bool,
    #[serde(skip)]
    pub content: Content,
}

/// The field is not masked, so it must not hold anything else.
fn only_sha256<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Text>, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    let digest = value.as_str().filter(|text| text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit()));
    Ok(digest.map(|digest| digest.to_ascii_lowercase().into()))
}

/// Where an attachment's bytes are. Only the host uses this: it is not masked, and no output shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Missing,
    /// A path in the host's [`Tree`](crate::base::Tree).
    File(String),
    /// The bytes were embedded in the result file.
    Inline(Arc<Vec<u8>>),
}

/// The fields `sha256` and `masked` of an attachment.
#[derive(Clone)]
pub struct FileDigest {
    pub sha256: Text,
    pub masked: bool,
}

impl Content {
    /// The bytes before masking.
    pub(crate) fn load(&self, assets: &dyn Assets) -> Option<Vec<u8>> {
        match self {
            Self::Inline(bytes) => Some(bytes.to_vec()),
            content => assets.file(content.file()?),
        }
    }

    pub fn file(&self) -> Option<&str> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

const MEDIA_TYPES: &[(&str, &str)] = &[
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
    ("webm", "video/webm"),
    ("mp4", "video/mp4"),
    ("zip", "application/zip"),
    ("pdf", "application/pdf"),
    ("json", "application/json"),
    ("har", "application/json"),
    ("xml", "application/xml"),
    ("html", "text/html"),
    ("csv", "text/csv"),
    ("md", "text/markdown"),
    ("txt", "text/plain"),
    ("log", "text/plain"),
];

/// The last component of a path, with either `/` or `\` as the separator.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl Attachment {
    /// An attachment as a result file names it: by a path, a web address or a `data:` URL.
    pub fn at(reference: &str) -> Self {
        Self { path: Text::trimmed(reference), ..Self::default() }
    }

    /// An attachment whose bytes are embedded in the result file. Its path is a hash of the bytes, so identical
    /// attachments share one path.
    pub fn inline(media_type: &str, bytes: Vec<u8>) -> Self {
        let essence = media_type.split(';').next().unwrap_or_default().trim();
        let extension = MEDIA_TYPES.iter().find(|(_, known)| *known == essence).map_or("bin", |known| known.0);
        Self {
            media_type: Text::trimmed(essence),
            path: Some(format!("inline/{:032x}.{extension}", xxhash_rust::xxh3::xxh3_128(&bytes)).into()),
            size: Some(bytes.len() as u64),
            content: Content::Inline(Arc::new(bytes)),
            ..Self::default()
        }
    }

    /// [`Self::inline`] from base64, or `None` if `encoded` is not base64.
    pub fn from_base64(media_type: &str, encoded: &str) -> Option<Self> {
        const LENIENT: GeneralPurpose = GeneralPurpose::new(
            &alphabet::STANDARD,
            GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
        );
        let bytes = match memchr::memchr2(b'\n', b' ', encoded.as_bytes()) {
            Some(_) => LENIENT.decode(encoded.split_ascii_whitespace().collect::<String>()),
            None => LENIENT.decode(encoded),
        };
        Some(Self::inline(media_type, bytes.ok()?))
    }

    pub fn from_data_url(url: &str) -> Option<Self> {
        let (media_type, encoded) = url.strip_prefix("data:")?.split_once(";base64,")?;
        Self::from_base64(media_type, encoded)
    }

    pub(crate) fn digest(&self) -> Option<FileDigest> {
        Some(FileDigest { sha256: self.sha256.clone()?, masked: self.masked })
    }

    pub(crate) fn set_digest(&mut self, digest: Option<FileDigest>) {
        self.masked = digest.as_ref().is_some_and(|digest| digest.masked);
        self.sha256 = digest.map(|digest| digest.sha256);
    }

    pub fn media_type_of(path: &str) -> Option<&'static str> {
        let (_, extension) = path.rsplit_once('.')?;
        MEDIA_TYPES.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension)).map(|known| known.1)
    }

    /// Whether its media type is text, JSON or XML.
    pub fn is_text(&self) -> bool {
        let media_type = self.media_type.as_deref().unwrap_or_default();
        media_type.starts_with("text/") || media_type.ends_with("json") || media_type.ends_with("xml")
    }

    /// Whether its media type is compressed already.
    pub fn is_compressed(&self) -> bool {
        self.is_image_or_video() || self.media_type.as_deref().is_some_and(|media_type| media_type.ends_with("zip"))
    }

    /// Whether it is a picture or a video, in which nothing can be masked.
    pub fn is_image_or_video(&self) -> bool {
        self.is_image() || self.media_type.as_deref().is_some_and(|media_type| media_type.starts_with("video/"))
    }

    /// Whether reports draw it. SVG is a document that can run scripts, so it stays a file.
    pub fn is_image(&self) -> bool {
        matches!(
            self.media_type.as_deref(),
            Some("image/png" | "image/jpeg" | "image/jpg" | "image/gif" | "image/webp")
        )
    }
}
