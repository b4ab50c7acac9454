//! Lists of requirements, and an execution's results traced to one.

use std::rc::Rc;

use js_sys::Array;
use testprint_core::{
    ExportOptions, Settings, Zone, is_requirement_list,
    model::{Day, RequirementList},
    requirements::Matrix,
    view::{LinkedRequirement, ListSummary, Verification},
};
use wasm_bindgen::prelude::*;

use crate::{
    Results,
    convert::{from_js, js_error, to_js},
    parse_settings, source,
};

/// An execution's list.
pub struct Traced {
    pub list: Rc<RequirementList>,
    gates: bool,
    /// The latest matrix. It depends on the day, because known issues expire.
    matrix: Option<(Day, Zone, Rc<Matrix>)>,
}

#[wasm_bindgen]
impl Results {
    /// Replaces the list. With no files, there is none.
    pub fn trace(&self, files: Array, gates: bool) -> Result<(), JsValue> {
        let list = read(&files, &self.settings)?;
        self.traced.replace(list.map(|list| Traced { list: Rc::new(list), gates, matrix: None }));
        Ok(())
    }

    pub fn verification(&self, options: &JsValue) -> Result<JsValue, JsValue> {
        to_js(&self.matrix(&from_js(options)?).map(|matrix| Verification::of(&self.report, &matrix, &self.language)))
    }

    /// The requirements of the run that the options name.
    #[wasm_bindgen(js_name = linkedRequirements)]
    pub fn linked_requirements(&self, options: &JsValue) -> Result<JsValue, JsValue> {
        let options: ExportOptions = from_js(options)?;
        let run = self.report.find_run(options.test.as_deref().unwrap_or_default()).map_err(js_error)?;
        let matrix = self.matrix(&options).unwrap_or_default();
        to_js(&LinkedRequirement::all_of(&matrix, run, &self.language))
    }
}

impl Results {
    pub(crate) fn matrix(&self, options: &ExportOptions) -> Option<Rc<Matrix>> {
        let mut traced = self.traced.borrow_mut();
        let Traced { list, gates, matrix } = traced.as_mut()?;
        let today = Day::of(options.now, options.zone);
        matrix.take_if(|(day, zone, _)| (*day, zone.0) != (today, options.zone.0));
        let make = || Rc::new(Matrix::of_execution(&self.report, Some(list), *gates, &self.settings, options));
        Some(matrix.get_or_insert_with(|| (today, options.zone, make())).2.clone())
    }
}

/// `settings` is a `testprint.toml`.
#[wasm_bindgen(js_name = isRequirementList)]
pub fn is_list(file: JsValue, settings: &str) -> Result<bool, JsValue> {
    let settings = parse_settings(settings, "testprint.toml")?;
    Ok(source::whole(file, &settings).is_ok_and(|(name, bytes)| is_requirement_list(&name, &bytes, &settings)))
}

/// Throws if the files are no valid list.
#[wasm_bindgen(js_name = checkRequirementList)]
pub fn check_list(files: Array, settings: &str) -> Result<JsValue, JsValue> {
    to_js(&read(&files, &parse_settings(settings, "testprint.toml")?)?.as_ref().map(ListSummary::of))
}

/// `None` if there are no files.
pub fn read(files: &Array, settings: &Settings) -> Result<Option<RequirementList>, JsValue> {
    let files = files.iter().map(|file| source::whole(file, settings)).collect::<Result<Vec<_>, _>>();
    let files = files.map_err(js_error)?;
    let files: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect();
    (!files.is_empty()).then(|| RequirementList::read(&files, settings)).transpose().map_err(js_error)
}
