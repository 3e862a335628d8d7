//! Real processes on loopback.

use std::fs;
use std::io::Write;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::Child;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

#[cfg(unix)]
use crate::common::signal;
use crate::common::{
    LARGE, MEDIUM, Run, answer, command, fewest, finish, piped, start, wait_until,
};

struct Job {
    folder: TempDir,
    addresses: Vec<SocketAddr>,
    _turn: MutexGuard<'static, ()>,
}

impl Job {
    fn new(ranks: usize) -> Self {
        /// A port that was found free stays so only while no other job looks for one.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let free: Vec<_> = (0..ranks).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
        let addresses: Vec<_> = free.iter().map(|port| port.local_addr().unwrap()).collect();
        let folder = TempDir::new().unwrap();
        let list: String = addresses.iter().map(|address| format!("{address}\n")).collect();
        fs::write(folder.path().join("hosts"), list).unwrap();
        Self { folder, addresses, _turn }
    }

    fn start_with(&self, secret: &str, rank: usize, arguments: &str, input: &str) -> Child {
        let mut command =
            command(&format!("{arguments} --hosts hosts --rank {rank} --format json"));
        start(command.current_dir(&self.folder).env("FEWEST_SECRET", secret), input)
    }

    fn start(&self, rank: usize, arguments: &str, input: &str) -> Child {
        self.start_with("the secret", rank, arguments, input)
    }

    fn start_all(&self, arguments: &str, input: &str) -> Vec<Child> {
        (0..self.addresses.len()).map(|rank| self.start(rank, arguments, input)).collect()
    }

    fn run(&self, arguments: &str, input: &str) -> Vec<Run> {
        self.start_all(arguments, input).into_iter().map(Run::of).collect()
    }

    /// Waits until a search with `--disk levels` has got this far.
    fn wait_for_level(&self, depth: usize) {
        let file =
            |depth| self.folder.path().join(format!("levels/part-0/level-{depth:04}.fewest"));
        wait_until(|| (depth..200).any(|depth| file(depth).exists()));
    }

    fn assert_blames(&self, run: &Run, rank: usize, words: &str) {
        let name = format!("rank {rank} ({})", self.addresses[rank]);
        let is_clear = run.stderr.contains(&name) && run.stderr.contains(words);
        assert!(run.status == 2 && is_clear && !run.stderr.contains("panic"), "{}", run.stderr);
    }
}

#[test]
fn two_and_four_processes_agree_with_one() {
    let batch = "classic rush-51 - 8,6,7/2,5,4/3,0,1";
    for (ranks, threads) in [(2, 2), (4, 1)] {
        let job = Job::new(ranks);
        for task in [format!("solve {batch} --metric steps"), format!("explore {batch}")] {
            let alone = piped(&format!("{task} --solver bitboard --format json"), MEDIUM);
            let runs = job.run(&format!("{task} --threads {threads}"), MEDIUM);
            let answers = |run: &Run| run.json_lines().into_iter().map(answer).collect::<Vec<_>>();
            assert_eq!(answers(&runs[0]), answers(&alone));
            assert!(runs[0].json_lines()[0]["sent_bytes"].as_u64() > Some(0));
            assert!(runs.iter().all(|run| run.status == 0 && run.stderr.is_empty()));
            assert!(runs[1..].iter().all(|run| run.stdout.is_empty()));
        }
    }
}

#[test]
fn strays_do_not_end_the_job() {
    let job = Job::new(2);
    let first = job.start(0, "solve classic --threads 1", "");
    let connect = || TcpStream::connect(job.addresses[0]);
    wait_until(|| connect().is_ok());
    let _silent = connect().unwrap();
    connect().unwrap().write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    connect().unwrap().write_all(&[&b"fewest\0\x01"[..], &[0xFF; 99]].concat()).unwrap();
    let impostor = Run::of(job.start_with("a guess", 1, "solve classic", ""));
    job.assert_blames(&impostor, 0, "another secret");

    assert_eq!(Run::of(job.start(1, "solve classic --threads 3", "")).status, 0);
    assert_eq!(Run::of(first).json()["length"], 81);
}

#[test]
fn peers_must_have_the_same_puzzle_and_options() {
    let job = Job::new(2);
    for (other, difference) in [
        ("solve pennant", "another puzzle"),
        ("solve classic --metric steps", "another metric"),
        ("explore classic", "another command"),
        ("solve classic --disk levels", "another place"),
    ] {
        let runs = [job.start(0, "solve classic", ""), job.start(1, other, "")].map(Run::of);
        job.assert_blames(&runs[0], 1, difference);
        job.assert_blames(&runs[1], 0, difference);
    }
}

#[test]
fn a_peer_that_never_arrives_is_named() {
    let job = Job::new(3);
    let present = [0, 2].map(|rank| job.start(rank, "solve classic --timeout 1s", ""));
    present.map(Run::of).iter().for_each(|run| job.assert_blames(run, 1, "did not arrive"));
}

#[cfg(unix)]
#[test]
fn a_peer_that_dies_or_goes_silent_is_named() {
    for (name, words) in [("KILL", "lost"), ("STOP", "silent")] {
        let job = Job::new(3);
        let mut others = job.start_all("explore - --threads 1 --memory 16MiB --disk levels", LARGE);
        let mut victim = others.remove(1);
        job.wait_for_level(5);
        signal(name, &victim);
        let runs: Vec<Run> = others.into_iter().map(Run::of).collect();
        victim.kill().unwrap();
        victim.wait().unwrap();
        runs.iter().for_each(|run| job.assert_blames(run, 1, words));
    }
}

#[test]
fn a_limit_on_one_rank_ends_all_with_the_lower_bound() {
    let job = Job::new(2);
    let runs = [job.start(0, "solve -", LARGE), job.start(1, "solve - --memory 1MiB", LARGE)];
    let [first, second] = runs.map(Run::of);
    assert_eq!(
        (first.status, second.status, first.json()["reason"].as_str()),
        (3, 3, Some("memory"))
    );
    assert!((10..108).contains(&first.json()["at_least"].as_u64().unwrap()));
}

#[test]
fn on_disk_they_resume_from_the_last_level_that_all_had_finished() {
    for task in ["solve -", "explore -"] {
        let job = Job::new(2);
        let on_disk = format!("{task} --threads 2 --memory 1MiB --disk levels");
        for (turn, depth) in [5, 20, 35, 50].into_iter().enumerate() {
            let mut ranks = job.start_all(&on_disk, MEDIUM);
            job.wait_for_level(depth);
            ranks[turn % 2].kill().unwrap();
            ranks.iter_mut().for_each(|rank| _ = rank.wait().unwrap());
        }
        let found = job.run(&on_disk, MEDIUM)[0].json();
        assert!(found["resumed_at"].as_u64() >= Some(48), "{found}");
        assert_eq!(answer(found), answer(piped(&format!("{task} --format json"), MEDIUM).json()));

        fs::remove_dir_all(job.folder.path().join("levels/part-3")).unwrap();
        assert!(job.run(&on_disk, MEDIUM)[0].stderr.contains("part-3 has 0 levels"));
    }
}

#[test]
fn a_bad_list_or_a_missing_secret_is_refused_before_any_connection() {
    // Neither list has this rank, so no search can start.
    let solve = |list| {
        finish(command("solve classic --hosts - --rank 2").env_remove("FEWEST_SECRET"), list)
    };
    assert!(solve("127.0.0.1:1\n127.0.0.1").stderr.contains("line 2, column 1"));
    assert!(solve("192.0.2.1:7000").stderr.contains("FEWEST_SECRET"));
    assert_eq!(fewest("solve classic --rank 0").status, 2);
}

#[test]
fn a_rank_without_memory_for_its_workers_ends_all_at_the_limit() {
    let job = Job::new(2);
    let solve = "solve classic --threads 8 --disk levels";
    let runs = [job.start(0, solve, ""), job.start(1, &format!("{solve} --memory 1MiB"), "")];
    let [first, second] = runs.map(Run::of);
    assert_eq!((first.status, second.status), (3, 3), "{}", first.stderr);
    assert_eq!(first.json()["reason"], "memory");
}
