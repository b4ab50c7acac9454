//! Reads `testprint.toml`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use testprint_core::{Result, Settings, wording::Language};

use crate::machine::{io_error, read_text};

/// The settings in `testprint.toml`, with the logo, style sheet and catalogues that it refers to.
#[derive(Default)]
pub struct ConfigFile {
    pub settings: Settings,
    pub logo: Option<Vec<u8>>,
    /// The paths of the settings file, and of those that it refers to.
    pub files: Vec<PathBuf>,
}

impl ConfigFile {
    pub fn read(given: Option<&Path>) -> Result<Self> {
        let Some(path) = given.or(Some(Path::new("testprint.toml")).filter(|path| path.exists())) else {
            return Ok(Self::default());
        };
        let mut settings = Settings::parse(&read_text(path)?).map_err(|error| error.in_file(path.display()))?;
        let (mut logo, mut files) = (None, vec![path.to_owned()]);
        let relative = |what| format!("the {what}'s path is relative to {}", path.display());
        if let Some(file) = settings.brand.logo.as_ref().filter(|logo| !logo.starts_with("data:")) {
            let file = path.with_file_name(file);
            logo = Some(fs::read(&file).map_err(|error| io_error(&file, &error).hint(relative("logo")))?);
            files.push(file);
        }
        if let Some(sheet) = settings.chromium.stylesheet.take() {
            let sheet = path.with_file_name(sheet);
            let css = read_text(&sheet).map_err(|error| error.hint(relative("style sheet")))?;
            settings.chromium.css.insert_str(0, &(css + "\n"));
            files.push(sheet);
        }
        for translation in &mut settings.translations {
            let Some(file) = translation.file.as_ref().map(|file| path.with_file_name(file)) else { continue };
            translation.text = Some(read_text(&file).map_err(|error| error.hint(relative("catalogue")))?);
            translation.file = Some(file.display().to_string());
            files.push(file);
        }
        for list in &mut settings.requirements.files {
            *list = path.with_file_name(&list).display().to_string();
        }
        Language::check(&settings)?;
        Ok(Self { settings, logo, files })
    }
}
