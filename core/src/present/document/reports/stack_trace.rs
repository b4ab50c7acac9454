//! Folds the frames of libraries in a stack trace, which say nothing about the test or the product.

use alloc::{format, string::String, vec::Vec};

use crate::present::language::{Language, say_count};

/// A frame is a library's if its path has one of these.
const LIBRARY_PATHS: [&str; 12] = [
    "node_modules/",
    "node_modules\\",
    "node:internal",
    "site-packages/",
    "site-packages\\",
    "dist-packages/",
    "/lib/python",
    "<frozen ",
    "/gems/",
    "/vendor/",
    "/rustc/",
    "/.cargo/registry/",
];

/// A frame of the JVM or of .NET is a library's if its method starts with one of these.
const LIBRARY_NAMESPACES: [&str; 21] = [
    "java.",
    "javax.",
    "jdk.",
    "sun.",
    "com.sun.",
    "kotlin.",
    "scala.",
    "junit.",
    "org.junit.",
    "org.testng.",
    "org.assertj.",
    "org.hamcrest.",
    "org.gradle.",
    "worker.org.gradle.",
    "org.apache.maven.",
    "org.openqa.selenium.",
    "io.cucumber.",
    "System.",
    "Microsoft.",
    "NUnit.",
    "Xunit.",
];

/// Replaces each run of two or more library frames with a line that counts them.
pub fn fold_library_frames<'a>(language: &Language, lines: impl Iterator<Item = &'a str>) -> String {
    let (mut lines, mut folded) = (lines.peekable(), String::new());
    let (mut run, mut frames) = (Vec::new(), 0);
    loop {
        if let Some(frame) = lines.next_if(|line| is_library_frame(line)) {
            run.push(frame);
            frames += 1;
            // Python quotes a frame's source below it.
            let is_source = |line: &&str| is_python_frame(frame) && indent(line).len() > indent(frame).len();
            run.extend(core::iter::from_fn(|| lines.next_if(is_source)));
            continue;
        }
        if frames > 1 {
            let note = say_count!(language, frames, "{count} library frame", "{count} library frames");
            folded += &format!("{}[… {note} …]\n", indent(run[0]));
            run.clear();
        }
        frames = 0;
        let line = lines.next();
        folded.extend(run.drain(..).chain(line).flat_map(|line| [line, "\n"]));
        if line.is_none() {
            return folded;
        }
    }
}

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn is_python_frame(line: &str) -> bool {
    line.trim_start().starts_with("File \"") || (line.contains(".py:") && line.contains(": in "))
}

fn is_library_frame(line: &str) -> bool {
    let line = line.trim();
    let in_library = || LIBRARY_PATHS.iter().any(|path| line.contains(path));
    match line.strip_prefix("at ") {
        Some(method) => {
            let method = method.trim_start_matches("app//");
            LIBRARY_NAMESPACES.iter().any(|namespace| method.starts_with(namespace)) || in_library()
        }
        // Python, Vitest, Ruby and PHP. An error's message may name a library's file too, and is no frame.
        None => {
            let is_php_frame = line.contains(".php:") && !line.contains(' ');
            (is_python_frame(line) || line.starts_with('❯') || line.contains(":in ") || is_php_frame) && in_library()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fold(trace: &str) -> String {
        fold_library_frames(&Language::english(), trace.lines())
    }

    #[test]
    fn runs_of_library_frames_become_one_line() {
        let java = "Boom\n\tat org.junit.Assert.fail(A.java:1)\n\tat shop.CartTest.adds(CartTest.java:9)\n\
                    \tat java.base/java.lang.Thread.run(T.java:2)\n\tat org.junit.Runner.run(R.java:3)\nCaused by: x";
        let folded = "Boom\n\tat org.junit.Assert.fail(A.java:1)\n\tat shop.CartTest.adds(CartTest.java:9)\n\
                      \t[… 2 library frames …]\nCaused by: x\n";
        assert_eq!(fold(java), folded);
    }

    #[test]
    fn a_python_frame_takes_its_source_with_it() {
        let frame = |path: &str| format!("  File \"{path}.py\", line 1, in f\n    f()\n");
        let [own, library] = ["cart", "/v/site-packages/a"].map(frame);
        let trace = format!("{own}{library}{library}KeyError: 1");
        assert_eq!(fold(&trace), format!("{own}  [… 2 library frames …]\nKeyError: 1\n"));
    }

    #[test]
    fn a_message_that_names_a_library_stays() {
        let message = "Cannot find node_modules/a\nCannot find node_modules/b\n";
        assert_eq!(fold(message), message);
    }
}
