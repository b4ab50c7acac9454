//! What a signature shows in its line of the sign-off block, as a PDF of its own that a signer copies into the field.

use super::{
    fonts::Fonts,
    layout::{Layout, Page, Slice},
    paint::{self, Assembler, PdfWriter, Subsets, Usage},
    raster::Size,
};
use crate::{
    base::{Export, Result},
    present::document::Document,
    write::image::Gallery,
};

/// `fields` are the texts for the name, the date and the signature. `document` gives only the language and the metadata.
pub(crate) fn appearance(document: &Document, size: [f32; 2], fields: [&str; 3], export: &Export) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut file = PdfWriter::new(&mut bytes)?;
    let mut assembler = Assembler::new(&mut file);
    let gallery = Gallery::load(document, export, |image| Ok(Size { width: image.width, height: image.height }));
    let fonts = Fonts::new(export.assets, export.language_tag());
    let layout = Layout::untagged(document, &fonts, &gallery, size);
    let flow = layout.composer().signature(fields);
    fonts.check()?;
    let mut subsets = Subsets::new(&fonts);
    subsets.add(Usage::of(&flow.items));
    let mut pages = vec![Page { slices: Slice::each_of(flow).collect(), omits_margins: true, continues: None }];
    for batch in assembler.take_batches(&mut pages, true, &layout, &mut file) {
        file.append(paint::paint(batch, &layout, &subsets)?)?;
    }
    assembler.close(document, Default::default(), subsets, export.workers, file)?;
    Ok(bytes)
}
