//! Standard output and standard error that are closed or full.

use std::fs::File;
use std::io::PipeWriter;

use crate::run::{Run, command};

const PRINTING: [&str; 6] =
    ["piles 5", "deck poker", "completions bash", "man", "--help", "--version"];

fn closed_pipe() -> PipeWriter {
    std::io::pipe().unwrap().1
}

fn full_device() -> File {
    File::options().write(true).open("/dev/full").unwrap()
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for line in PRINTING {
        assert_eq!(Run::of(command(line).stdout(closed_pipe())).exits(0).stderr, "");
    }
}

#[test]
fn a_closed_pipe_keeps_a_failed_check_and_the_figure() {
    let directory = tempfile::tempdir().unwrap();
    let mut command = command("piles 5 --check 1.5 --plot figure.svg");
    assert_eq!(Run::of(command.current_dir(&directory).stdout(closed_pipe())).exits(1).stderr, "");
    assert!(directory.path().join("figure.svg").exists());
}

#[test]
fn a_full_device_is_a_failed_write() {
    for line in PRINTING {
        Run::of(command(line).stdout(full_device())).refuses(4, "standard output");
    }
}

#[test]
fn the_exit_code_survives_a_broken_standard_error() {
    for (line, code) in [
        ("piles 5 --format fraction --cross-check", 0),
        ("piles 5 --format fraction --check 1.5", 1),
        ("piles 0", 2),
        ("piles --no-such-option", 2),
        ("piles 1e9", 3),
    ] {
        Run::of(command(line).stderr(closed_pipe())).exits(code);
        Run::of(command(line).stderr(full_device())).exits(code);
    }
}
