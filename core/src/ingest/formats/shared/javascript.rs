//! What the JSON of Jest, Vitest and Mocha has in common.

use alloc::vec::Vec;

use crate::model::Text;

/// The folders in which a project's tests usually start.
const TEST_FOLDERS: [&str; 11] =
    ["__tests__", "apps", "cypress", "e2e", "lib", "packages", "spec", "specs", "src", "test", "tests"];

/// A test file's path without the folder of the checkout, so that a test is the same on every machine. The reports do
/// not say where the project starts, so the path is kept from the first usual folder, or else only the file's name.
pub fn project_path(path: &str) -> Option<Text> {
    let parts: Vec<_> = path.split(['/', '\\']).collect();
    let is_absolute = parts[0].is_empty() || parts[0].ends_with(':');
    // The first folders are the machine's, as in `/usr/src/app`.
    let usual = || parts.iter().skip(3).position(|part| TEST_FOLDERS.contains(part)).map(|at| at + 3);
    let start = if is_absolute { usual().unwrap_or(parts.len() - 1) } else { 0 };
    Text::trimmed(&parts[start..].join("/"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_path_is_the_same_on_every_machine() {
        for (path, expected) in [
            ("/home/runner/work/shop/shop/src/cart/sum.test.js", "src/cart/sum.test.js"),
            (r"D:\a\shop\shop\src\cart\sum.test.js", "src/cart/sum.test.js"),
            ("/usr/src/app/src/cart/sum.test.js", "src/cart/sum.test.js"),
            ("/builds/shop/sum.test.js", "sum.test.js"),
            ("cart/sum.cy.js", "cart/sum.cy.js"),
        ] {
            assert_eq!(super::project_path(path).as_deref(), Some(expected));
        }
    }
}
