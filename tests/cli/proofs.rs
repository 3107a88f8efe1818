//! `solve --proof`, `verify`, and long proofs in jobs.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::{INAROW, eventually, failure, output, run, scratch, spawn, table};

fn last_line(arguments: &str) -> String {
    output(arguments, "").lines().last().unwrap().to_owned()
}

/// The result that `verify` confirms.
fn verified(path: &str) -> String {
    last_line(&format!("verify {path}")).strip_prefix("verified ").unwrap().split(' ').next().unwrap().to_owned()
}

fn certified(arguments: &str) -> String {
    let (_folder, path) = scratch("proof");
    let solved = last_line(&format!("solve {arguments} --proof {path}"));
    let result = verified(&path);
    assert!(solved.starts_with(&result), "{arguments}: {solved}");
    result
}

fn files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

#[test]
fn known_results_are_certified() {
    for row in table("boards.tsv").iter().filter(|row| row[2].parse::<f64>().unwrap() <= 2.0) {
        assert_eq!(certified(&row[0]), row[1], "{row:?}");
    }
    for row in table("solved.tsv").iter().step_by(4) {
        assert_eq!(certified(&format!("'{}'", row[0])), row[1], "{row:?}");
    }
}

#[test]
fn other_rules_threads_and_finished_games_are_certified() {
    let cases = [
        ("4x4x3 --rule standard", "win"),
        ("3x3 --rule caro --map", "draw"),
        ("'1 8 5 xxx.xxo. o' --rule renju", "win"),
        ("6x7x5 --threads 2", "draw"),
        ("xxx/oo./... o", "loss"),
        ("xox/xox/oxo o", "draw"),
    ];
    for (arguments, result) in cases {
        assert_eq!(certified(arguments), result, "{arguments}");
    }
}

#[test]
fn version_1_certificates_are_verified() {
    let results = ["draw", "win", "loss"]
        .map(|name| verified(&format!("'{}/tests/data/certificate-v1-{name}.proof'", env!("CARGO_MANIFEST_DIR"))));
    assert_eq!(results, ["draw", "win", "loss"]);
}

#[test]
fn version_1_jobs_are_joined_without_more_work() {
    let jobs = format!("--jobs '{}/tests/data/jobs-v1'", env!("CARGO_MANIFEST_DIR"));
    assert_eq!(output(&format!("solve 3x3 {jobs} --list"), ""), "");
    assert_eq!(certified(&format!("3x3 {jobs}")), "draw");
}

#[test]
fn a_forged_cut_or_corrupt_file_is_refused_with_its_fault() {
    let (_folder, path) = scratch("proof");
    output(&format!("solve 5x5x4 --proof {path}"), "");
    let file = fs::read(&path).unwrap();
    let (claim, body) = file.split_at(file.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    let reworded = |old, new| [str::from_utf8(claim).unwrap().replace(old, new).as_bytes(), body].concat();
    let mut corrupt = file.clone();
    corrupt[file.len() / 2] ^= 1;
    let cases = [
        (reworded("draw", "win"), "no step shows that x wins"),
        (reworded("5 5 4", "5 5 3"), "step 2 fails"),
        (reworded(":1,", ":3,"), "version 3"),
        (reworded("freestyle", "renju"), "K = 5"),
        (file[..file.len() - 4].to_vec(), "cut short"),
        (claim.to_vec(), "cut short"),
        ([&file[..], b"x"].concat(), "after its end mark"),
        ([claim, &[255; 4]].concat(), "longer than 2 MiB"),
        (corrupt, "corrupt"),
        (Vec::new(), "not a certificate's claim"),
    ];
    assert!(failure(&format!("verify {path} --memory 0")).contains("0 MiB"));
    for (forgery, fault) in cases {
        fs::write(&path, forgery).unwrap();
        let done = run(&format!("verify {path}"), "");
        let refusal = String::from_utf8(done.stderr).unwrap();
        assert!(done.status.code() == Some(1) && done.stdout.is_empty() && refusal.contains(fault), "{refusal}");
    }
    assert!(failure(&format!("verify {path}.missing")).contains("cannot read"));
}

#[test]
fn a_certificate_is_written_whole_or_not_at_all() {
    let (folder, path) = scratch("proof");
    fs::write(&path, "precious").unwrap();
    assert!(failure(&format!("solve 8x8x5 --nodes 100 --force --proof {path}")).contains("no certificate"));
    assert!(
        failure(&format!("solve '1 9 5 xxx.xxo.. x' --rule renju --moves d1 --force --proof {path}")).contains("foul")
    );
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), files(&folder).len()), ("precious", 1));
    // This proof would never end, so the path is tried first.
    assert!(failure(&format!("solve 15x15 --proof {path}/below")).contains("cannot write"));
}

#[test]
fn jobs_that_are_split_again_and_again_prove_every_result() {
    let cases = [
        ("5x5x4 --nodes 300", "draw"),
        ("5x6x4 --nodes 100", "win"),
        ("4x4x3 --moves b2 --nodes 2", "loss"),
        ("3x3 --moves a1 --rule standard --nodes 5", "draw"),
    ];
    for (arguments, result) in cases {
        let (_folder, jobs) = scratch("jobs");
        assert_eq!(certified(&format!("{arguments} --jobs {jobs}")), result);
        assert!(files(&jobs).len() > 3, "{arguments}");
    }
}

#[test]
fn a_defence_that_fails_is_followed_by_the_next() {
    let (_folder, jobs) = scratch("jobs");
    let solve = format!("solve 3x3 --moves a1 --jobs {jobs}");
    output(&format!("{solve} --only o"), "");
    let split = r#"{"version":1,"position":"3 3 3 3/3/x2 o 1","rule":"freestyle","split":["a2","b2"]}"#;
    fs::write(format!("{jobs}/x.job"), split).unwrap();
    for job in ["x-a2", "x-b2"] {
        assert_eq!(output(&format!("{solve} --list"), "").trim(), job);
        output(&format!("{solve} --only {job}"), "");
    }
    assert_eq!([verified(&format!("{jobs}/x-a2.job")), verified(&format!("{jobs}/x-b2.job"))], ["win", "at-most-draw"]);
    assert_eq!(output(&format!("{solve} --list"), ""), "");
    assert_eq!(certified(solve.strip_prefix("solve ").unwrap()), "draw");
}

#[test]
fn a_killed_proof_goes_on_where_it_was() {
    let (_folder, jobs) = scratch("jobs");
    let mut child = spawn(INAROW, &["solve", "4x7x4", "--nodes", "5000", "--jobs", &jobs]);
    let finished = || files(&jobs).into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "job"));
    eventually("three jobs are done", || finished().count() >= 3);
    child.kill().unwrap();
    child.wait().unwrap();
    let kept: Vec<_> = finished().map(|path| (fs::metadata(&path).unwrap().modified().unwrap(), path)).collect();
    assert_eq!(certified(&format!("4x7x4 --jobs {jobs}")), "draw");
    assert!(kept.iter().all(|(time, path)| fs::metadata(path).unwrap().modified().unwrap() == *time));
}

#[test]
fn jobs_that_are_damaged_or_of_another_proof_give_no_result() {
    let (_folder, jobs) = scratch("jobs");
    let solve = format!("solve 5x5x4 --jobs {jobs}");
    output(&solve, "");
    assert!(failure(&format!("solve 5x6x4 --jobs {jobs}")).contains("another position"));
    assert!(failure(&format!("{solve} --only x-z9")).contains("z9"));
    let path = format!("{jobs}/x.job");
    let file = fs::read(&path).unwrap();
    fs::write(&path, &file[..file.len() / 2]).unwrap();
    assert!(failure(&solve).contains("job x is damaged"));
}

#[cfg(unix)]
#[test]
fn the_script_runs_the_jobs_and_verifies_the_whole() {
    use std::os::unix::fs::PermissionsExt;

    let (folder, parallel) = scratch("parallel");
    // Stands in for GNU parallel, and loses the first job of every list that has several.
    let mock = "#!/bin/sh\nshift 3\nsed '1{$!d;}' | xargs -I '{}' \"$@\"\n";
    fs::write(&parallel, mock).unwrap();
    fs::set_permissions(&parallel, fs::Permissions::from_mode(0o755)).unwrap();
    let done = std::process::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/prove.sh"))
        .args(["pieces", "--", "5x5x4", "--nodes", "500"])
        .env("PATH", format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap()))
        .env("INAROW", INAROW)
        .current_dir(&folder)
        .output()
        .unwrap();
    let text = String::from_utf8(done.stdout).unwrap();
    assert!(text.lines().last().is_some_and(|line| line.starts_with("verified draw")), "{text}{:?}", done.stderr);
    assert!(files(folder.path().join("pieces")).len() > 3);
}
