//! The names of sheets and cells, within Excel's rules.

use super::cells::truncated;

/// In UTF-16 code units.
const MAX_NAME: usize = 31;

/// Holds the names in use, in lower case, because Excel compares them so.
pub struct SheetNames(Vec<String>);

impl Default for SheetNames {
    fn default() -> Self {
        // Excel keeps this name for itself.
        Self(vec!["history".into()])
    }
}

impl SheetNames {
    /// A valid name that no other sheet has: `Results`, then `Results (2)` and so on.
    pub fn add(&mut self, wanted: &str) -> String {
        let allowed = wanted.replace(|c: char| c.is_control() || "[]:*?/\\".contains(c), " ").replace('\'', "’");
        let allowed = Some(allowed.trim()).filter(|name| !name.is_empty()).unwrap_or("_");
        let numbered = |number| {
            let suffix = if number == 1 { String::new() } else { format!(" ({number})") };
            [truncated(allowed, MAX_NAME - suffix.len()), &suffix].concat()
        };
        let name = (1..=self.0.len() + 1).map(numbered).find(|name| !self.0.contains(&name.to_lowercase()));
        let name = name.unwrap_or_default();
        self.0.push(name.to_lowercase());
        name
    }
}

/// `A` for 0, `AA` for 26.
pub fn column_name(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(column_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_name_is_valid_and_unique() {
        let (mut names, long) = (SheetNames::default(), "🛒".repeat(20));
        let given = ["Results", "results", "History", "'a/b[c]?'", "*", &long, &long].map(|name| names.add(name));
        let (first, second) = ("🛒".repeat(15), "🛒".repeat(13) + " (2)");
        assert_eq!(given, ["Results", "results (2)", "History (2)", "’a b c  ’", "_", &first, &second]);
    }

    #[test]
    fn columns_are_counted_in_letters() {
        assert_eq!([0, 25, 26, 51, 52, 702].map(column_name), ["A", "Z", "AA", "AZ", "BA", "AAA"]);
    }
}
