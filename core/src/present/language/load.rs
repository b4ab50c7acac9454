//! Chooses the catalogues for a language tag.

use super::{Language, catalogue::Catalogue};
use crate::base::{Assets, Code, Error, Result, Settings, catalogues::bundled_tag, settings::Translation};

impl Language {
    /// The language `asked`, or else that of the settings: the bundled catalogue, and over it those of the settings.
    pub fn load(asked: Option<&str>, settings: &Settings, assets: &dyn Assets) -> Result<Self> {
        let tag = asked.unwrap_or(settings.report.language.as_str()).replace('_', "-");
        let (bundled, mut catalogue) = (bundled_tag(&tag), Catalogue::default());
        if let Some(name) = bundled.map(|tag| format!("{tag}.po")) {
            let missing = || Error::new(Code::MissingFont, format!("the document needs {name}"));
            catalogue.add(&assets.catalogue(&name).ok_or_else(missing)?).map_err(|error| error.in_file(&name))?;
        }
        let own: Vec<_> = of_settings(&tag, settings).collect();
        own.iter().try_for_each(|translation| add(&mut catalogue, translation))?;
        Ok(match bundled.is_some() || !own.is_empty() {
            true => Self { tag: tag.into(), messages: Some(Box::new(catalogue)) },
            false if is_variant(&tag, "en") => Self { tag: tag.into(), messages: None },
            false => Self::english(),
        })
    }

    pub fn has_catalogue(tag: &str, settings: &Settings) -> bool {
        let tag = tag.replace('_', "-");
        is_variant(&tag, "en") || bundled_tag(&tag).is_some() || of_settings(&tag, settings).next().is_some()
    }

    /// Finds a fault in any catalogue of the settings, whichever language is used later.
    pub fn check(settings: &Settings) -> Result<()> {
        settings.translations.iter().try_for_each(|translation| add(&mut Catalogue::default(), translation))
    }
}

fn of_settings<'a>(tag: &str, settings: &'a Settings) -> impl Iterator<Item = &'a Translation> {
    settings.translations.iter().filter(move |translation| {
        let own = translation.language.as_str().replace('_', "-");
        is_variant(tag, &own) || bundled_tag(tag).is_some_and(|bundled| bundled.eq_ignore_ascii_case(&own))
    })
}

fn add(catalogue: &mut Catalogue, Translation { language, file, text }: &Translation) -> Result<()> {
    let name = file.clone().unwrap_or_else(|| format!("the catalogue for `{}`", language.as_str()));
    let Some(text) = text else {
        let error = Error::new(Code::InvalidSettings, format!("this host cannot read {name}"));
        return Err(error.hint("give its content as `text` under [[translations]] in the settings"));
    };
    catalogue.add(text).map_err(|error| error.in_file(name))
}

/// Whether `tag` is `language`, or a regional form of it.
fn is_variant(tag: &str, language: &str) -> bool {
    tag.split_at_checked(language.len())
        .is_some_and(|(start, rest)| start.eq_ignore_ascii_case(language) && (rest.is_empty() || rest.starts_with('-')))
}
