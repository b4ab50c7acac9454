//! Writes a document as one HTML file that makes no network requests and is fully readable without scripts.

mod blocks;
mod chart;
mod covers;
mod pictures;
#[cfg(feature = "print")]
pub(crate) mod print;
mod steps;
mod table;

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::fmt::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use sha2::{Digest, Sha256};

use self::pictures::{Embedded, ImageDataSink, Linked, Pictures};
use crate::{
    base::{Export, Result, Sink, settings::Paper, sink::stream, workers::CHUNK},
    model::Warning,
    present::{
        document::{
            Document,
            parts::{Part, Piece},
        },
        language::{Language, pieces},
        view::css::colours,
        wording::excerpt,
    },
    write::{image::Gallery, markup::Markup},
};

const STYLE: &str = concat!(
    include_str!("report.css"),
    include_str!("steps.css"),
    include_str!("covers.css"),
    include_str!("paper.css")
);
const PDF_LINK_STYLE: &str = concat!("<style>\n", include_str!("offer.css"), "</style>\n");
const SCREEN_WIDTH: f32 = 640.0;
const SCRIPT: &str = include_str!("report.js");
const ENTRY_SCRIPT: &str = concat!(
    include_str!("entries.js"),
    "addEntryFilter(document.querySelector(\"search.entries\"), search?.querySelector(\"input\"));\n"
);

/// How the script words the number of tests that match. A translation reaches it through attributes, and so is never code.
const ENGLISH_COUNT: &str = r#"`${tests.toLocaleString("en")} shown`"#;
const TRANSLATED_COUNT: &str = r#"count.dataset.shown.replace("{number}", () => tests.toLocaleString("en").split(",").join(count.dataset.separator))"#;

struct HtmlWriter<'a> {
    document: &'a Document<'a>,
    pictures: &'a dyn Pictures,
    /// The approximate width of the text column in points, used to convert fixed column widths to percentages.
    width: f32,
}

pub(crate) fn write(document: &Document, export: &Export, sink: &mut dyn Sink) -> Result<Vec<Warning>> {
    let language = document.language;
    let mut script: Cow<str> =
        if language.is_translated() { SCRIPT.replace(ENGLISH_COUNT, TRANSLATED_COUNT).into() } else { SCRIPT.into() };
    if !document.entry_filters.is_empty() {
        // The app imports it as a module.
        script.to_mut().push_str(&ENTRY_SCRIPT.replacen("export function", "function", 1));
    }
    let digest = STANDARD.encode(Sha256::digest(&*script));
    let allowed = format!("img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'");
    let start = |writer: &HtmlWriter| match export.assets.pdf_address() {
        Some(address) => {
            let mut out = writer.head(&allowed, PDF_LINK_STYLE);
            out.raw("<nav class=\"offer\"><a")
                .attribute("href", &address)
                .raw(">")
                .text(language.get("Download PDF"))
                .raw("</a></nav>\n");
            out
        }
        None => writer.head(&allowed, ""),
    };
    let warnings = write_blocks(document, start, export, sink)?;

    let mut out = Vec::new();
    out.raw("</main>\n<footer>")
        .text(&document.id)
        .raw(" · ")
        .text(&document.generated_by)
        .raw(" · ")
        .text(&document.context.join(" · "));
    out.raw("</footer>\n<script>").raw(&script).raw("</script>\n</body>\n</html>\n");
    sink.write(&out)?;
    Ok(warnings)
}

/// Renders only the blocks, for a page that already has the style sheet.
pub(crate) fn fragment(document: &Document, export: &Export) -> String {
    let mut out = Vec::new();
    // Writing to memory cannot fail.
    _ = write_blocks(document, |_| Vec::new(), export, &mut out);
    String::from_utf8(out).unwrap_or_default()
}

fn write_blocks(
    document: &Document,
    before: impl FnOnce(&HtmlWriter) -> Vec<u8>,
    export: &Export,
    sink: &mut dyn Sink,
) -> Result<Vec<Warning>> {
    let mut gallery = Gallery::load(document, export, Ok);
    let mut sink = ImageDataSink::new(&mut gallery, sink);
    let pictures = Embedded::new(document, &gallery);
    let linked = Linked { document, assets: export.assets, otherwise: &pictures };
    let writer = HtmlWriter { document, pictures: &linked, width: SCREEN_WIDTH };
    sink.write(&before(&writer))?;
    stream(document.body.divide(128, CHUNK), |piece, out| writer.part(piece, out), export.workers, &mut sink)?;
    let mut definitions = Vec::new();
    pictures.shared().for_each(|index| pictures.define(index, &mut definitions));
    sink.write(&definitions)?;
    Ok(gallery.warnings)
}

impl HtmlWriter<'_> {
    fn part(&self, piece: Piece, out: &mut Vec<u8>) {
        piece.open(|part| match part {
            Part::Blocks(blocks) => self.blocks(blocks, out),
            Part::Rows(rows) => self.table(rows, out),
        })
    }

    /// Writes everything up to `<main>`. `allowed` lists the Content Security Policy's exceptions, and `more` is markup
    /// for the end of `<head>`.
    fn head(&self, allowed: &str, more: &str) -> Vec<u8> {
        let document = self.document;
        // The policy is a second line of defence, in case text ever escapes as markup.
        let policy = format!("default-src 'none'; {allowed}; base-uri 'none'; form-action 'none'");
        let mut out = Vec::new();
        out.raw("<!doctype html>\n<html")
            .attribute("lang", document.language.tag())
            .raw(">\n<head>\n<meta charset=\"utf-8\">\n");
        out.raw("<meta http-equiv=\"Content-Security-Policy\"").attribute("content", &policy).raw(">\n");
        out.raw("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<meta name=\"referrer\" content=\"no-referrer\">\n");
        out.raw("<link rel=\"icon\" href=\"data:,\">\n<title>")
            .text(&document.kind)
            .raw(": ")
            .text(&document.title)
            .raw("</title>\n");
        out.raw("<style>\n")
            .raw(&self.variables())
            .raw(STYLE)
            .raw(if document.language.is_translated() { include_str!("translated.css") } else { "" })
            .raw("</style>\n")
            .raw(more)
            .raw("</head>\n<body>\n<main>\n");
        out
    }

    /// The CSS that depends on the document: the palette, the paper size, and the running header and footer for
    /// printing.
    fn variables(&self) -> String {
        let Document { accent, kind, title, context, id, generated_by, paper, .. } = self.document;
        let mut css = colours(*accent);
        let size = if *paper == Paper::A4 { "A4" } else { "letter" };
        let boxes = [
            ("top-left", css_string(&format!("{kind} · {}", excerpt(title, 70)))),
            ("top-right", css_string(&context.iter().map(|part| excerpt(part, 40)).collect::<Vec<_>>().join(" · "))),
            ("bottom-left", css_string(&format!("{id} · {generated_by}"))),
            ("bottom-right", page_counter(self.document.language)),
        ];
        _ = write!(css, "@page{{size:{size};");
        for (place, content) in boxes {
            _ = write!(css, "@{place}{{content:{content}}}");
        }
        css + "}\n"
    }
}

/// The content of the margin box that numbers the pages.
fn page_counter(language: &Language) -> String {
    let parts = pieces(language.get("Page {page} / {pages}")).flat_map(|(text, counter)| {
        // A slash is harmless without the `<` before it.
        let text = (!text.is_empty())
            .then(|| text.split('/').map(css_string).collect::<Vec<_>>().join("/").replace("\"/\"", "/"));
        text.into_iter().chain(counter.map(|counter| format!("counter({counter})")))
    });
    parts.collect::<Vec<_>>().join(" ")
}

/// Quotes text as a CSS string. Every character that could end the string or the `<style>` element is escaped.
fn css_string(text: &str) -> String {
    let mut string = String::from("\"");
    for character in text.chars() {
        if character.is_ascii() && !character.is_ascii_alphanumeric() && !" .,:_-".contains(character) {
            _ = write!(string, "\\{:06x} ", u32::from(character));
        } else {
            string.push(character);
        }
    }
    string + "\""
}
