//! Hunts that are divided among machines, for each way to give a problem.

use serde_json::Value;

use crate::support::{Desk, needs};

/// Each shard must find the fault in cases of its own. Their merged corpus must then break the program at once.
fn shards_find_and_merge(desk: &Desk, words: &str) {
    let hunt = |flags: &str| {
        desk.run(&format!("hunt {words} --seed 7 --json {flags}"))
            .exits(1)
            .json()
    };
    let found = |report: &Value| report["counterexample"]["input"].clone();
    let part = |shard| {
        hunt(&format!(
            "--cases 5000 --shrink-runs 0 --no-replay --shard {shard}/2 --corpus part-{shard}"
        ))
    };
    let (whole, parts) = (
        hunt("--cases 5000 --shrink-runs 0 --no-corpus"),
        [1, 2].map(part),
    );
    assert!(parts.iter().any(|part| found(part) == found(&whole)));
    assert_ne!(found(&parts[0]), found(&parts[1]));

    desk.run_after("mkdir corpus && cp -R part-*/. corpus/", "--version")
        .exits(0);
    let again = hunt("--cases 1 --shrink-runs 0");
    assert!(
        again["counterexample"]["replayed_from"].is_string(),
        "{again}"
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_generator_is_sharded() {
    needs!("g++", "python3");
    shards_find_and_merge(
        &Desk::new(),
        "@diameter/wrong.cpp --reference @diameter/brute.py --generator @diameter/gen.py",
    );
}

#[test]
fn a_package_is_sharded() {
    needs!("g++", "python3");
    let desk = Desk::new();
    let sum = "input()\ntotal = sum(map(int, input().split()))\n";
    desk.write("p/problem.yaml", "name: Sum")
        .write("p/data/secret/1.in", "3\n5 20 31\n")
        .write("p/data/secret/1.ans", "56\n")
        .write("p/data/secret/2.in", "5\n9 1 40 7 2\n")
        .write("p/data/secret/2.ans", "59\n")
        .write("p/submissions/accepted/a.py", format!("{sum}print(total)"))
        .write("wrong.py", format!("{sum}print(total + (total % 17 == 3))"));
    shards_find_and_merge(&desk, "p wrong.py");
}
