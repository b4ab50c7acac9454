//! What surrounds the data of every JSON export: the envelope before it, and its digest at the end.

use alloc::{format, string::String};

use serde::Serialize;

use crate::{
    base::{
        Author, Export, Result, Sink,
        content_digest::{ContentHash, FIELD_START},
        json::encode,
    },
    model::Timestamp,
};

/// What every JSON export starts with.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Envelope<'a, T> {
    /// The kind and version of `data`. The version changes only when a field is removed or changes its meaning.
    schema: String,
    pub generated_at: Option<Timestamp>,
    pub generated_by: Option<&'a Author>,
    server: Option<Server<'a>>,
    data: T,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Server<'a> {
    url: Option<&'a str>,
    /// The release of testprint that wrote the export.
    version: &'a str,
}

impl<'a> Envelope<'a, ()> {
    pub fn new(kind: &str, &Export { options, settings, .. }: &Export<'a>) -> Self {
        Self {
            schema: format!("{}.{kind}/1", settings.brand.schema_namespace.as_str()),
            generated_at: Some(options.now),
            generated_by: Some(&options.author),
            server: Some(Server {
                url: options.base_url.as_ref().map(|url| url.as_str()),
                version: env!("CARGO_PKG_VERSION"),
            }),
            data: (),
        }
    }

    /// Writes the export, or its `data` alone, with a final line break.
    pub fn write(&self, data: &impl Serialize, export: &Export, sink: &mut dyn Sink) -> Result<()> {
        let data = encode(data);
        self.write_with(export, sink, |sink| sink.write(&data[..data.len() - 1]))
    }

    /// Like [`Self::write`]. `fields` writes `data` without its closing brace.
    pub fn write_with(
        &self,
        export: &Export,
        sink: &mut dyn Sink,
        fields: impl FnOnce(&mut dyn Sink) -> Result<()>,
    ) -> Result<()> {
        if !export.options.no_envelope {
            let envelope = encode(self);
            sink.write(&envelope[..envelope.len() - "null}".len()])?;
        }
        let mut hashing = HashingSink { sink, hash: ContentHash::default() };
        fields(&mut hashing)?;
        let end = if export.options.no_envelope { "}" } else { "}}" };
        let digest = hashing.hash.finish();
        sink.write(format!("{FIELD_START}{digest}\"{end}\n").as_bytes())
    }
}

struct HashingSink<'a> {
    sink: &'a mut dyn Sink,
    hash: ContentHash,
}

impl Sink for HashingSink<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.hash.update(bytes);
        self.sink.write(bytes)
    }
}
