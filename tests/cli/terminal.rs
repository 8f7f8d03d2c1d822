//! What every command does with its arguments and its output.

use std::process::Stdio;

use crate::{DUEL, Folder};

#[test]
fn bad_arguments_exit_with_2() {
    let folder = Folder::with(&[]);
    for line in
        ["run nowhere.yaml", "run skirmish", "run --threads 0", "run --seed -1", "check", "check ."]
    {
        let (status, _, stderr) = folder.run(line);
        assert!(status == 2 && !stderr.is_empty(), "{line}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::with(&[("duel.yaml", &DUEL.replace("Duel", r#""\e[2J\u009b\n""#))]);
    for line in ["run duel.yaml", "check duel.yaml --json", "check \u{1b}[2J"] {
        let (status, stdout, stderr) = folder.run(line);
        assert_eq!(status, 2);
        assert!(!(stdout + &stderr).contains(|letter: char| letter.is_control() && letter != '\n'));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::with(&[]);
    let output =
        folder.command("run --ticks 1").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
