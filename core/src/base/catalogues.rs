//! The catalogues that come with testprint, and which of them serves a language tag.

macro_rules! catalogues {
    ($($tag:literal)*) => { [$((concat!($tag, ".po"), include_str!(concat!("../../languages/", $tag, ".po")))),*] };
}

/// A bundled catalogue by its file name. The linker leaves them all out of a host that never calls this.
pub fn bundled(name: &str) -> Option<&'static str> {
    static ALL: [(&str, &str); 6] = catalogues!("de" "es" "fr" "ja" "pt-BR" "zh-Hans");
    ALL.iter().find(|(file, _)| *file == name).map(|(_, text)| *text)
}

/// The tag of the bundled catalogue for readers of `tag`, such as `de` for `de-AT`.
#[cfg(feature = "translate")]
pub fn bundled_tag(tag: &str) -> Option<&'static str> {
    let primary = tag.split('-').next()?;
    let serves = |own: &&str| own[..2].eq_ignore_ascii_case(primary);
    ["de", "es", "fr", "ja", "pt-BR", "zh-Hans"].into_iter().find(serves).filter(|_| !is_traditional_chinese(tag))
}

#[cfg(any(feature = "translate", feature = "pdf"))]
pub fn is_traditional_chinese(tag: &str) -> bool {
    let tag = tag.to_ascii_lowercase();
    let mut parts = tag.split('-');
    parts.next() == Some("zh") && matches!(parts.next(), Some("hant" | "tw" | "hk" | "mo"))
}
