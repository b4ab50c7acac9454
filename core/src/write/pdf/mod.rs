//! The native PDF engine: a document is laid out to plain pages, and those are painted.
//!
//! It works in rounds, so that only a few dozen pages are in memory at once. In parallel, each round writes the pages
//! that the previous round painted, paints those that it laid out, and lays out the next pieces.

mod fonts;
mod frame;
mod layout;
mod paint;
mod raster;
#[cfg(feature = "print")]
mod selection;
pub(crate) mod signature;
mod structure;
#[cfg(test)]
mod tests;
mod text;
mod word_model;

pub use self::raster::memory_to_decode;
#[cfg(feature = "print")]
pub(crate) use self::selection::fonts_for;
use self::{
    fonts::Fonts,
    layout::Layout,
    paint::{Assembler, PdfWriter, Subsets, Usage, embedded},
    raster::Raster,
};
use crate::{
    base::{Export, Job, Result, Sink, workers::Results},
    model::Warning,
    present::document::{Document, parts::Piece},
    write::image::Gallery,
};

/// The most pieces that are laid out in a round.
const PIECES_PER_ROUND: usize = 12;
/// A round takes no further piece once it has this many chapters, because one with pictures can fill a page.
const CHAPTERS_PER_ROUND: usize = 48;

/// `data` is attached as a file.
pub(crate) fn write(
    document: &Document,
    data: Option<embedded::Data>,
    export: &Export,
    sink: &mut dyn Sink,
) -> Result<Vec<Warning>> {
    let mut file = PdfWriter::new(sink)?;
    let attached = data.map(|data| embedded::write(data, document, &mut file)).transpose()?.unwrap_or_default();
    let mut assembler = Assembler::new(&mut file);
    let gallery =
        Gallery::load_streaming(document, export, Raster::new, |raster| assembler.add_image(raster, &mut file))?;
    let fonts = Fonts::new(export.assets, export.language_tag());
    let layout = Layout::new(document, &fonts, &gallery);
    let (mut subsets, mut paginator) = (Subsets::new(&fonts), layout.paginator());

    let compose = |piece| {
        let flow = layout.compose(piece);
        (Usage::of(&flow.items), flow)
    };
    let mut pieces = layout.pieces().into_iter();
    let (mut batches, mut painted) = (Vec::new(), Vec::new());
    while pieces.len() > 0 || !batches.is_empty() {
        let paint = |batch| paint::paint(batch, &layout, &subsets);
        let (mut written, mut paintings, mut flows) = (Ok(()), Results::default(), Results::default());
        let writing = (!painted.is_empty())
            .then(|| Box::new(|| written = painted.drain(..).try_for_each(|objects| file.append(objects))) as Job);
        let count = pieces_in_round(pieces.as_slice());
        let is_last = count > 0 && count == pieces.len();
        let composing = flows.jobs(pieces.by_ref().take(count), &compose);
        export.workers.run(writing.into_iter().chain(paintings.jobs(batches, &paint)).chain(composing).collect());
        written?;
        if fonts.check().is_err() {
            // Lay out the rest anyway, so that the error lists all missing fonts at once.
            export.workers.map(pieces.by_ref(), |piece| _ = layout.compose(piece));
            layout.composer().margins();
        }
        fonts.check()?;

        painted = paintings.take().collect::<Result<_>>()?;
        for (usage, mut flow) in flows.take() {
            subsets.add(usage);
            assembler.add_structure(&mut flow, &mut file);
            paginator.add(flow);
        }
        if is_last {
            paginator.finish();
        }
        batches = assembler.take_batches(&mut paginator.pages, is_last, &layout, &mut file);
    }
    painted.into_iter().try_for_each(|objects| file.append(objects))?;
    assembler.add_margins(&layout, &mut subsets, &mut file)?;
    fonts.check()?;
    assembler.close(document, attached, subsets, export.workers, file)?;
    Ok(gallery.warnings)
}

/// How many of the `remaining` pieces the next round lays out.
fn pieces_in_round(remaining: &[Piece]) -> usize {
    let mut chapters = 0;
    let fits = |piece: &&Piece| {
        let has_room = chapters < CHAPTERS_PER_ROUND;
        chapters += piece.chapters();
        has_room
    };
    remaining.iter().take(PIECES_PER_ROUND).take_while(fits).count()
}
