//! Runs the commands that the README and the pages under docs/ show, from the repository's root.
//!
//! `PAGE=docs/decks.md cargo test --test docs` runs one page, and `TRYCMD=overwrite` writes the
//! real output into it.

use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    if let Some(page) = std::env::var_os("PAGE") {
        return vec![page.into()];
    }
    let mut pages = pages_under(Path::new("docs"));
    pages.push("tests/cli/mistakes.trycmd".into());
    pages.extend(Some(PathBuf::from("README.md")).filter(|readme| readme.exists()));
    pages
}

fn pages_under(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        path.read_dir().unwrap().flat_map(|entry| pages_under(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "md") {
        vec![path.to_owned()]
    } else {
        Vec::new()
    }
}

#[test]
fn every_command_gives_the_output_shown() {
    let cases = trycmd::TestCases::new();
    cases.register_bin("exactdeal", Path::new(env!("CARGO_BIN_EXE_exactdeal")));
    // The help is wrapped to the terminal, if that is narrower.
    cases.env("COLUMNS", "80");
    for page in pages() {
        cases.case(page);
    }
    cases.run();
}

/// trycmd cannot read a query of several lines. The cookbook has those in `sh` blocks, each with its
/// output in the next block. A figure that one draws is kept in `docs/results/`.
#[test]
fn every_long_command_gives_the_output_shown() {
    let page = fs::read_to_string("docs/cookbook.md").unwrap();
    let blocks: Vec<&str> = page.split("```").skip(1).step_by(2).collect();
    let long =
        blocks.windows(2).filter_map(|it| Some((it[0].strip_prefix("sh\nexactdeal ")?, it[1])));
    let long = long.filter(|(_, shown)| shown.starts_with("text\n"));
    let (scratch, mut commands) = (Path::new(env!("CARGO_TARGET_TMPDIR")), 0);
    for (command, shown) in long {
        let words = shlex::split(&command.replace("\\\n", " ")).unwrap();
        let mut run = std::process::Command::new(env!("CARGO_BIN_EXE_exactdeal"));
        let output = run.args(&words).current_dir(scratch).output().unwrap();
        assert_eq!(
            format!("text\n{}", String::from_utf8_lossy(&output.stdout)),
            shown,
            "{command}"
        );
        for figure in words.iter().filter(|word| word.ends_with(".svg")) {
            let [drawn, kept] =
                [scratch, Path::new("docs/results")].map(|it| fs::read(it.join(figure)));
            assert!(drawn.unwrap() == kept.unwrap(), "{figure} is out of date");
        }
        commands += 1;
    }
    assert!(commands > 0);
}

/// trycmd passes over a program that it does not know, and over a block that is not `console`.
#[test]
fn no_command_with_a_prompt_goes_unrun() {
    for page in pages() {
        let mut language = "";
        for line in fs::read_to_string(&page).unwrap().lines() {
            if line.starts_with("```") {
                language = line.trim_start_matches('`');
            } else if line.starts_with("$ ") {
                let is_run = language == "console" && line.starts_with("$ exactdeal");
                assert!(is_run, "{}: `{line}` is never run", page.display());
            }
        }
    }
}

/// The program of docs/library.md, with what it prints kept for comparison.
mod separate_crate {
    use std::cell::RefCell;

    thread_local!(static PRINTED: RefCell<String> = RefCell::default());

    macro_rules! println {
        ($($format:tt)*) => {{
            let line = format!($($format)*);
            PRINTED.with_borrow_mut(|printed| *printed += &(line + "\n"));
        }};
    }

    include!("../docs/examples/library/main.rs");

    const OUTPUT: &str = include_str!("../docs/examples/library/output.txt");

    #[test]
    fn it_prints_the_output_shown() {
        main().unwrap();
        assert_eq!(PRINTED.take(), OUTPUT);
    }

    #[test]
    fn the_page_shows_its_files() {
        let manifest = include_str!("../docs/examples/library/manifest.toml");
        for file in [manifest, include_str!("../docs/examples/library/main.rs"), OUTPUT] {
            assert!(include_str!("../docs/library.md").contains(file), "{file}");
        }
    }
}
