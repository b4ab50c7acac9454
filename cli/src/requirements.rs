//! Reads the list of requirements that the command line or the settings name.

use std::{fs, path::PathBuf};

use testprint_core::{Result, model::RequirementList};

use crate::{args::RequirementArgs, machine::io_error, output::Outputs, setup::OutputSetup};

pub struct Requirements {
    pub list: RequirementList,
    /// `--requirements` names it, and not only the settings.
    pub is_asked_for: bool,
}

impl Requirements {
    /// `None` if there is no list. The files on the command line replace those of the settings.
    pub fn read(args: &RequirementArgs, setup: &OutputSetup, outputs: &Outputs) -> Result<Option<Self>> {
        let is_asked_for = !args.files.is_empty();
        let of_settings: Vec<_> = setup.settings.requirements.files.iter().map(PathBuf::from).collect();
        let paths = if is_asked_for { &args.files } else { &of_settings };
        if paths.is_empty() {
            return Ok(None);
        }
        let read =
            |path: &PathBuf| Ok((path.display().to_string(), fs::read(path).map_err(|error| io_error(path, &error))?));
        let files = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
        outputs.protect(paths)?;
        let files: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect();
        Ok(Some(Self { list: RequirementList::read(&files, &setup.settings)?, is_asked_for }))
    }
}
