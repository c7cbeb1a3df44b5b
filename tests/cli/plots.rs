//! The file that `--plot` writes.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::run::{BINARY, Run, run, run_in};

/// A directory that holds only `figure.svg`, which reads "old".
fn with_old_figure() -> (TempDir, PathBuf) {
    let directory = tempfile::tempdir().unwrap();
    let figure = directory.path().join("figure.svg");
    fs::write(&figure, "old").unwrap();
    (directory, figure)
}

#[track_caller]
fn assert_untouched(figure: &Path) {
    assert_eq!(fs::read_to_string(figure).unwrap(), "old");
    assert_eq!(figure.parent().unwrap().read_dir().unwrap().count(), 1);
}

#[track_caller]
fn assert_drawn(figure: &Path) {
    let text = fs::read_to_string(figure).unwrap();
    assert!(roxmltree::Document::parse(&text).unwrap().root_element().has_tag_name("svg"));
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn a_new_figure_is_an_ordinary_file_beside_the_same_answer() {
    let (directory, ordinary) = with_old_figure();
    let answer = run_in(directory.path(), "piles 9 --plot new.SVG --log").answer();
    assert_eq!(answer, run("piles 9").answer());
    let new = directory.path().join("new.SVG");
    assert_drawn(&new);
    assert_eq!(mode(&new), mode(&ordinary));
    assert_eq!(directory.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_replaced_figure_keeps_its_permissions() {
    let (directory, figure) = with_old_figure();
    fs::set_permissions(&figure, Permissions::from_mode(0o640)).unwrap();
    run_in(directory.path(), "piles 1..9 --plot figure.svg").exits(0);
    assert_drawn(&figure);
    assert_eq!(mode(&figure), 0o640);
}

#[test]
fn a_link_is_followed_even_to_a_file_that_is_not_there_yet() {
    let (directory, _) = with_old_figure();
    fs::create_dir(directory.path().join("links")).unwrap();
    for name in ["figure.svg", "new.svg"] {
        let link = directory.path().join("links").join(name);
        symlink(Path::new("..").join(name), &link).unwrap();
        run_in(directory.path(), &format!("piles 9 --plot links/{name}")).exits(0);
        assert!(link.is_symlink());
        assert_drawn(&directory.path().join(name));
    }
}

/// The question is past every limit, so exit 4 shows that the path came first.
#[test]
fn the_path_is_tried_before_the_work() {
    let (directory, _) = with_old_figure();
    fs::create_dir(directory.path().join("folder.svg")).unwrap();
    symlink("loop.svg", directory.path().join("loop.svg")).unwrap();
    let long = format!("{}.svg", "x".repeat(300));
    for path in ["missing/new.svg", "figure.svg/new.svg", "folder.svg", "loop.svg", &long] {
        run_in(directory.path(), &format!("piles 100000 --plot {path}")).refuses(4, path);
    }
}

#[test]
fn a_refused_question_leaves_the_directory_as_it_was() {
    let (directory, figure) = with_old_figure();
    for name in ["figure.svg", "new.svg"] {
        run_in(directory.path(), &format!("piles 100000 --plot {name}")).exits(3);
        assert_untouched(&figure);
    }
}

#[test]
fn a_write_that_fails_halfway_keeps_the_old_figure_and_gives_the_answer() {
    let (directory, figure) = with_old_figure();
    let script =
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" piles 2 --format fraction --plot figure.svg";
    let run = Run::of(Command::new("sh").args(["-c", script, BINARY]).current_dir(&directory));
    let run = run.exits(4);
    assert_eq!(run.stdout, "69/35\n");
    assert!(run.stderr.contains("figure.svg"), "{run:?}");
    assert_untouched(&figure);
}
