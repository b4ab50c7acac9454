//! Noto Sans and Noto Sans Mono, with faces for other scripts, symbols and emoji. Also ICU's models of the words in
//! Thai, Lao, Khmer and Burmese, which hosts load like a font.

#![no_std]

/// Each font's file name and bytes.
pub static FILES: &[(&str, &[u8])] = &[
    ("NotoEmoji-Regular.ttf", include_bytes!("../files/NotoEmoji-Regular.ttf")),
    ("NotoSans-Italic.ttf", include_bytes!("../files/NotoSans-Italic.ttf")),
    ("NotoSans-Regular.ttf", include_bytes!("../files/NotoSans-Regular.ttf")),
    ("NotoSans-SemiBold.ttf", include_bytes!("../files/NotoSans-SemiBold.ttf")),
    ("NotoSansArabic-Regular.ttf", include_bytes!("../files/NotoSansArabic-Regular.ttf")),
    ("NotoSansArmenian-Regular.ttf", include_bytes!("../files/NotoSansArmenian-Regular.ttf")),
    ("NotoSansBengali-Regular.ttf", include_bytes!("../files/NotoSansBengali-Regular.ttf")),
    ("NotoSansDevanagari-Regular.ttf", include_bytes!("../files/NotoSansDevanagari-Regular.ttf")),
    ("NotoSansEthiopic-Regular.ttf", include_bytes!("../files/NotoSansEthiopic-Regular.ttf")),
    ("NotoSansGeorgian-Regular.ttf", include_bytes!("../files/NotoSansGeorgian-Regular.ttf")),
    ("NotoSansGujarati-Regular.ttf", include_bytes!("../files/NotoSansGujarati-Regular.ttf")),
    ("NotoSansGurmukhi-Regular.ttf", include_bytes!("../files/NotoSansGurmukhi-Regular.ttf")),
    ("NotoSansHebrew-Regular.ttf", include_bytes!("../files/NotoSansHebrew-Regular.ttf")),
    ("NotoSansKannada-Regular.ttf", include_bytes!("../files/NotoSansKannada-Regular.ttf")),
    ("NotoSansKhmer-Regular.ttf", include_bytes!("../files/NotoSansKhmer-Regular.ttf")),
    ("NotoSansLao-Regular.ttf", include_bytes!("../files/NotoSansLao-Regular.ttf")),
    ("NotoSansMalayalam-Regular.ttf", include_bytes!("../files/NotoSansMalayalam-Regular.ttf")),
    ("NotoSansMath-Regular.ttf", include_bytes!("../files/NotoSansMath-Regular.ttf")),
    ("NotoSansMono-Regular.ttf", include_bytes!("../files/NotoSansMono-Regular.ttf")),
    ("NotoSansMyanmar-Regular.ttf", include_bytes!("../files/NotoSansMyanmar-Regular.ttf")),
    ("NotoSansOriya-Regular.ttf", include_bytes!("../files/NotoSansOriya-Regular.ttf")),
    ("NotoSansSinhala-Regular.ttf", include_bytes!("../files/NotoSansSinhala-Regular.ttf")),
    ("NotoSansSymbols-Regular.ttf", include_bytes!("../files/NotoSansSymbols-Regular.ttf")),
    ("NotoSansSymbols2-Regular.ttf", include_bytes!("../files/NotoSansSymbols2-Regular.ttf")),
    ("NotoSansTamil-Regular.ttf", include_bytes!("../files/NotoSansTamil-Regular.ttf")),
    ("NotoSansTelugu-Regular.ttf", include_bytes!("../files/NotoSansTelugu-Regular.ttf")),
    ("NotoSansThai-Regular.ttf", include_bytes!("../files/NotoSansThai-Regular.ttf")),
    ("word-breaks.postcard", include_bytes!("../files/word-breaks.postcard")),
];
