//! ICU's models that find the words in Thai, Lao, Khmer and Burmese, which have no spaces. They take 300 KB, so they are a
//! file that the host supplies like a font, and a browser downloads them only for such text.

use icu_provider::prelude::*;
use icu_segmenter::{LineSegmenter, options::LineBreakOptions};

/// A list of each model's name and data, in postcard's format.
pub const FILE: &str = "word-breaks.postcard";

/// Whether the character is in one of the scripts that need a model.
pub fn is_needed_for(character: char) -> bool {
    matches!(
        character,
        '\u{E00}'..='\u{EFF}'
            | '\u{1000}'..='\u{109F}'
            | '\u{1780}'..='\u{17FF}'
            | '\u{19E0}'..='\u{19FF}'
            | '\u{A9E0}'..='\u{A9FF}'
            | '\u{AA60}'..='\u{AA7F}'
    )
}

/// A segmenter for every other script.
pub fn plain_segmenter() -> LineSegmenter {
    LineSegmenter::new_for_non_complex_scripts(LineBreakOptions::default()).static_to_owned()
}

/// A segmenter with the models in `file`, or `None` if that is not [`FILE`].
pub fn segmenter(file: &[u8]) -> Option<LineSegmenter> {
    let mut segmenter = plain_segmenter();
    segmenter.load_lstm_with_buffer_provider(&Models(postcard::from_bytes(file).ok()?)).ok()?;
    Some(segmenter)
}

struct Models<'a>(Vec<(&'a str, &'a [u8])>);

impl DynamicDataProvider<BufferMarker> for Models<'_> {
    fn load_data(&self, marker: DataMarkerInfo, request: DataRequest) -> Result<DataResponse<BufferMarker>, DataError> {
        let found = self.0.iter().find(|(name, _)| *name == request.id.marker_attributes.as_str());
        let (_, data) = found.ok_or_else(|| DataErrorKind::IdentifierNotFound.with_req(marker, request))?;
        let mut metadata = DataResponseMetadata::default();
        metadata.buffer_format = Some(icu_provider::buf::BufferFormat::Postcard1);
        Ok(DataResponse { metadata, payload: DataPayload::from_owned_buffer((*data).into()) })
    }
}

#[cfg(test)]
mod tests {
    use icu_segmenter::provider::{Baked, SegmenterLstmAutoV1};

    use super::*;

    /// After an update of ICU, `UPDATE_WORD_MODEL=1` writes the file again.
    #[test]
    fn the_file_has_the_models_of_the_library_and_breaks_lines_as_it_does() {
        let models = ["Burmese_", "Khmer_", "Lao_", "Thai_"].map(|name| {
            let id = DataIdentifierBorrowed::for_marker_attributes(DataMarkerAttributes::from_str_or_panic(name));
            let mut request = DataRequest { id, ..DataRequest::default() };
            request.metadata.attributes_prefix_match = true;
            let model = DataProvider::<SegmenterLstmAutoV1>::load(&Baked, request).unwrap();
            (name, postcard::to_allocvec(model.payload.get()).unwrap())
        });
        let (file, path) = (postcard::to_allocvec(&models[..]).unwrap(), format!("../fonts/text/files/{FILE}"));
        if std::env::var_os("UPDATE_WORD_MODEL").is_some() {
            std::fs::write(&path, &file).unwrap();
        }
        assert!(std::fs::read(path).unwrap() == file, "the models are out of date");
        let (loaded, built_in) = (segmenter(&file).unwrap(), LineSegmenter::new_lstm(LineBreakOptions::default()));
        for text in ["ตะกร้าสินค้ายืนยันคำสั่งซื้อ", "ຂ້ອຍມັກກິນເຂົ້າໜຽວ", "ខ្ញុំចង់ទិញសៀវភៅ", "မြန်မာဘာသာစကားပြောသည်"]
        {
            let places: Vec<_> = loaded.as_borrowed().segment_str(text).collect();
            assert!(text.chars().all(is_needed_for) && places.len() > 2, "{text}");
            assert_eq!(places, built_in.segment_str(text).collect::<Vec<_>>());
        }
    }
}
