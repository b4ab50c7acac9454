//! Lists the built app for a release binary to hold, if there is one. Cargo never builds the app itself.

use std::{env, fmt::Write, fs, io, path::Path};

fn main() -> io::Result<()> {
    let (web, mut list) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../web"), String::new());
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") && web.join("index.html").exists() {
        println!("cargo::rerun-if-changed={}", web.display());
        let site = web.join("dist/site");
        let assets = fs::read_dir(site.join("assets")).into_iter().flatten().flatten();
        let mut paths: Vec<_> = assets.map(|file| format!("assets/{}", file.file_name().display())).collect();
        paths.extend(["index.html", "parts.json", "../one-file.template"].map(String::from));
        paths.sort();
        for path in paths.iter().filter(|path| site.join(path).exists() && !is_copy(path)) {
            _ = writeln!(list, "({path:?}, include_bytes!({:?})),", site.join(path));
        }
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("site.rs"), format!("&[{list}]"))
}

/// The binary has the fonts already, unpacks a module from its Brotli copy, and makes `testprint.html` from the assets.
fn is_copy(path: &str) -> bool {
    path.starts_with("assets/one-file.") || [".ttf", ".otf", ".postcard", ".wasm"].iter().any(|end| path.ends_with(end))
}
