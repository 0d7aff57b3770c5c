//! Nothing is lost on the way out.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;
use std::{io, thread};

use tempfile::TempDir;

use super::{OP, PRINTED, check, check_fails, feed, opt};

/// A directory that holds only the file `out`.
fn dir_with(text: &str) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("out"), text).unwrap();
    dir
}

#[track_caller]
fn check_file(dir: &TempDir, name: &str, expected: &str) {
    assert_eq!(fs::read_to_string(dir.path().join(name)).unwrap(), expected);
}

/// The tool, started by a shell `script` in which it is `$0`.
fn shell(dir: &TempDir, script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_ixir-opt")]).current_dir(dir);
    command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped());
    command
}

#[test]
fn a_file_can_be_rewritten_in_place_and_keeps_its_permissions() {
    let dir = dir_with(OP);
    let path = dir.path().join("out");
    fs::set_permissions(&path, Permissions::from_mode(0o741)).unwrap();
    check(opt(&["out", "-o", "out"]).current_dir(&dir), "", "");
    check_file(&dir, "out", PRINTED);
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o7777, 0o741);
}

#[test]
fn a_new_file_obeys_the_umask() {
    let dir = dir_with("");
    check(&mut shell(&dir, "umask 027; $0 -o new"), "", "");
    assert_eq!(dir.path().join("new").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_failed_run_leaves_the_directory_as_it_was() {
    let (dir, input) = (dir_with("old"), format!("{OP}// -----\n?"));
    for name in ["out", "new"] {
        check_fails(opt(&["-split-input-file", "-o", name]).current_dir(&dir), &input, "error");
    }
    check_file(&dir, "out", "old");
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 1);
}

#[test]
fn a_run_that_is_killed_or_runs_out_of_room_while_writing_leaves_the_file() {
    let (dir, input) = (dir_with("old"), "module {}\n".repeat(1000));
    let killed = feed(&mut shell(&dir, "ulimit -c 0; ulimit -f 1; exec $0 -o out"), &input);
    assert_eq!(killed.status.code(), None);
    check_fails(
        &mut shell(&dir, "trap '' XFSZ; ulimit -f 1; $0 -o out"),
        &input,
        "cannot write 'out'",
    );
    check_file(&dir, "out", "old");
}

/// Only a tracer can see a sync, and `cargo test` needs nothing but Rust. `.ci/run` runs this.
#[test]
#[ignore = "needs strace"]
fn a_file_is_synced_before_it_is_renamed() {
    let dir = dir_with("old");
    check(&mut shell(&dir, "strace -o calls -e trace=/sync,/rename $0 -o out"), "", "");
    let calls = fs::read_to_string(dir.path().join("calls")).unwrap();
    assert!(calls.starts_with("fsync(") && calls.contains("\nrename"), "{calls}");
}

#[test]
fn symbolic_links_are_written_through() {
    let dir = dir_with("old");
    fs::create_dir(dir.path().join("sub")).unwrap();
    for (target, link) in [("../out", "sub/a"), ("sub/a", "b"), ("new", "dangling"), ("c", "c")] {
        symlink(target, dir.path().join(link)).unwrap();
    }
    for (link, file) in [("b", "out"), ("dangling", "new")] {
        check(opt(&["-o", link]).current_dir(&dir), OP, "");
        check_file(&dir, file, PRINTED);
        assert!(dir.path().join(link).is_symlink());
    }
    check_fails(opt(&["-o", "c"]).current_dir(&dir), OP, "cannot write 'c'");
}

#[test]
fn pipes_and_descriptors_are_written_through() {
    let dir = dir_with("old\n");
    let fifo = dir.path().join("fifo");
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    thread::scope(|scope| {
        scope.spawn(|| check_file(&dir, "fifo", PRINTED));
        check(opt(&["-o", "fifo"]).current_dir(&dir), OP, "");
    });
    assert!(fifo.metadata().unwrap().file_type().is_fifo());

    check(&mut shell(&dir, "{ $0 -o /dev/stdout; echo end; } >> out"), "", "");
    check_file(&dir, "out", "old\nmodule {\n}\n\nend\n");
}

#[test]
fn a_full_disk_is_an_error() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    check_fails(opt(&[]).stdout(full), OP, "error: cannot write '<stdout>': ");
}

#[test]
fn a_closed_pipe_ends_quietly_and_hides_no_error() {
    let closed = || io::pipe().unwrap().1;
    check(opt(&[]).stdout(closed()), OP.repeat(10_000), "");
    check(opt(&["-help"]).stdout(closed()), "", "");
    check_fails(opt(&["-split-input-file"]).stdout(closed()), "\n// -----\n?", "error");
    assert_eq!(feed(opt(&[]).stderr(closed()), "?").status.code(), Some(1));
}

#[test]
fn a_terminal_gets_no_control_characters_from_the_output_or_a_dump() {
    let dir = dir_with("module attributes {u.a = #u<a \x1bc>} {}");
    // `script` runs a command on a terminal of its own.
    let flags = "--allow-unregistered-dialect --cse --mlir-print-ir-after-all";
    let script = format!("script -qec \"'$0' {flags} out\" /dev/null");
    let shown = String::from_utf8(feed(&mut shell(&dir, &script), "").stdout).unwrap();
    assert_eq!(shown.matches(r"#u<a \1Bc>").count(), 2, "{shown:?}");
}
