//! Gives a failed test the screenshots that Cypress took of it. No report refers to those: Cypress names them
//! `spec.cy.js/Group -- test (failed) (attempt 2).png`.

use alloc::{string::String, vec::Vec};

use hashbrown::HashMap;

use crate::model::{Attachment, Content, Run, file_name};

/// Removes from `files` the screenshots that it has attached to one of `runs`.
pub fn attach_screenshots(runs: &mut [Run], files: &mut Vec<(String, u64)>) {
    if !files.iter().any(|(path, _)| test_of(path).is_some()) {
        return;
    }
    let mut by_title: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, run) in runs.iter().enumerate().filter(|(_, run)| run.status.is_failing() || run.status.is_passing()) {
        // In JUnit, the name has the groups too.
        let with_groups = letters(run.suite.iter().chain([&run.name]).map(|name| name.as_str()));
        let name = Some(letters([run.name.as_str()])).filter(|name| *name != with_groups);
        name.into_iter().chain([with_groups]).for_each(|title| by_title.entry(title).or_default().push(index));
    }
    files.retain(|(path, size)| {
        let candidates = test_of(path).and_then(|title| by_title.get(&title)).into_iter().flatten().copied();
        let spec = path.rsplit('/').nth(1);
        let is_in_spec = |index: &usize| runs[*index].file.as_deref().is_none_or(|file| Some(file_name(file)) == spec);
        let [index] = candidates.filter(is_in_spec).take(2).collect::<Vec<_>>()[..] else { return true };
        // A report may name the same file by a path that is not in the input.
        let is_lost_copy = |other: &Attachment| {
            other.content == Content::Missing && other.path.as_deref().map(file_name) == Some(file_name(path))
        };
        runs[index].attachments.retain(|other| !is_lost_copy(other));
        runs[index].attachments.push(Attachment {
            name: Some(file_name(path).into()),
            media_type: Some("image/png".into()),
            size: Some(*size),
            content: Content::File(path.clone()),
            ..Attachment::at(path)
        });
        false
    });
}

/// The letters of the titles in a screenshot's name.
fn test_of(path: &str) -> Option<String> {
    let (titles, _) = file_name(path).strip_suffix(".png")?.rsplit_once(" (failed)")?;
    let hook = titles.rsplit_once(" -- ").filter(|(_, last)| last.ends_with(" hook"));
    Some(letters([hook.map_or(titles, |(titles, _)| titles)]))
}

/// Cypress removes from a name the characters that a file system may refuse.
fn letters<'a>(titles: impl IntoIterator<Item = &'a str>) -> String {
    titles.into_iter().flat_map(str::chars).filter(|c| c.is_alphanumeric()).collect()
}
