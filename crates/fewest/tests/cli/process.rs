use std::io::Write;
#[cfg(unix)]
use std::process::Child;

#[cfg(unix)]
use crate::common::signal;
use crate::common::{LARGE, command, corridor, fewest, finish};

/// A batch that has printed its first line and goes on to [`LARGE`].
#[cfg(unix)]
fn running_batch(format: &str) -> (Child, String) {
    use std::io::{BufRead, BufReader};

    let mut child = command(&format!("solve - --threads 1 --format {format}")).spawn().unwrap();
    let file = format!("name: walled\nA#.\ngoal:\n.#A\n\n{LARGE}\n{}", corridor("last", 1));
    child.stdin.take().unwrap().write_all(file.as_bytes()).unwrap();
    let mut first = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut first).unwrap();
    (child, first)
}

#[cfg(unix)]
#[test]
fn a_batch_streams_and_ctrl_c_leaves_a_line_for_each_puzzle() {
    let (child, first) = running_batch("json");
    assert!(first.contains("unsolvable"));
    signal("INT", &child);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    let rest = String::from_utf8(output.stdout).unwrap();
    assert_eq!(rest.lines().count(), 2);
    assert!(rest.lines().all(|line| line.contains("at_least") && line.contains("interrupted")));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = command("solve - --threads 2").spawn().unwrap();
    drop(child.stdout.take());
    let file = corridor("first", 1) + LARGE;
    child.stdin.take().unwrap().write_all(file.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_exits_with_2() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = command("solve pennant").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let solve = |variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        finish(command("solve pennant --format boards").envs(variables), "").stdout
    };
    assert!(!solve(&[]).contains('\x1b'));
    assert!(solve(&["CLICOLOR_FORCE"]).contains('\x1b'));
    assert!(!solve(&["CLICOLOR_FORCE", "NO_COLOR"]).contains('\x1b'));
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    for name in ["", "solve", "hint", "verify", "explore", "generate", "render", "census"] {
        let run = fewest(&format!("{name} --help"));
        assert!(run.status == 0 && run.stdout.contains("Examples:"), "{name}");
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(fewest(&format!("completions {shell}")).stdout.contains("slides"), "{shell}");
    }
}

/// Waits until the program sleeps in a system call, presses Ctrl-C, and returns how it ended.
#[cfg(target_os = "linux")]
fn interrupt_when_stuck(mut child: Child) -> Option<i32> {
    use std::os::unix::process::ExitStatusExt;

    use crate::common::wait_until;

    // Its first byte shows that it has started, and the rest is never read.
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    let is_asleep = |task: std::io::Result<std::fs::DirEntry>| {
        std::fs::read_to_string(task.unwrap().path().join("stat"))
            .is_ok_and(|it| it.contains(") S "))
    };
    wait_until(|| std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().all(is_asleep));
    signal("INT", &child);
    let child = std::cell::RefCell::new(child);
    wait_until(|| child.borrow_mut().try_wait().unwrap().is_some());
    let status = child.into_inner().wait().unwrap();
    status.code().or(status.signal().map(|signal| -signal))
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_ends_the_program_while_its_output_is_blocked() {
    let reply = "{\"puzzle\":\"1 2/0 3\",\"solution\":\"3 left\"}\n";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("puzzles"), corridor("hall", 40).repeat(3000)).unwrap();
    std::fs::write(folder.path().join("replies"), reply.repeat(3000)).unwrap();
    for (arguments, status) in [
        ("solve puzzles --threads 1", 3),
        ("solve puzzles --threads 2 --format json", 3),
        ("verify --batch replies", 3),
        // Outside a search, the signal itself ends it.
        ("generate eight-hardest --length 20 --count 5000", -2),
        ("hanoi 40", -2),
    ] {
        let child = command(arguments).current_dir(&folder).spawn().unwrap();
        assert_eq!(interrupt_when_stuck(child), Some(status), "{arguments}");
    }

    let mut waits_for_input = command("verify --batch -").spawn().unwrap();
    waits_for_input.stdin.as_mut().unwrap().write_all(reply.as_bytes()).unwrap();
    assert_eq!(interrupt_when_stuck(waits_for_input), Some(3));
}
