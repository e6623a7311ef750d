//! Each reader's oracle, on its fuzz target's seeds and on seeded edits of those.

use std::path::Path;

use super::*;
use crate::problems::{Blizzard, Firestorm};

/// Deletes, repeats or overwrites a stretch, or puts in a number at one of its limits.
fn edit(bytes: &mut Vec<u8>, choices: &mut Choices) {
    let start = choices.below(bytes.len() + 1);
    let end = bytes.len().min(start + choices.pick(&[1, 1, 2, 8, 30]));
    let limits = [
        "0",
        "-1",
        "4294967296",
        "9223372036854775807",
        "-9223372036854775808",
    ];
    let new = match choices.below(4) {
        0 => Vec::new(),
        1 => bytes[start..end].repeat(2),
        2 => vec![choices.below(256) as u8],
        _ => choices.pick(&limits).into(),
    };
    bytes.splice(start..end, new);
}

fn holds_near_the_seeds(target: &str, edits_of_each: u64, oracle: fn(&[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("fuzz/corpus")
        .join(target);
    let mut seeds = 0;
    for path in folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if !path
            .file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with("seed-")
        {
            continue;
        }
        seeds += 1;
        for seed in 0..edits_of_each {
            let (mut bytes, choices) = (std::fs::read(&path).unwrap(), &mut Choices::seeded(seed));
            (0..seed % 4).for_each(|_| edit(&mut bytes, choices));
            let held = std::panic::catch_unwind(|| oracle(&bytes)).is_ok();
            assert!(held, "{target} fails on \"{}\"", bytes.escape_ascii());
        }
    }
    assert!(seeds > 0, "{target} has no seeds");
}

#[test]
fn descriptions_and_guesses() {
    holds_near_the_seeds("description", 60, description_holds);
    holds_near_the_seeds("guess", 20, guess_holds);
    holds_near_the_seeds("statement", 20, statement_holds);
}

#[test]
fn packages_manifests_and_sources() {
    holds_near_the_seeds("package", 200, package_holds);
    holds_near_the_seeds("manifest", 200, manifest_round_trips);
    holds_near_the_seeds("source", 40, source_scans);
}

#[test]
fn inputs_records_and_stored_values() {
    holds_near_the_seeds("parse", 200, |bytes| input_round_trips(&Blizzard, bytes));
    holds_near_the_seeds("parse", 200, |bytes| input_round_trips(&Firestorm, bytes));
    holds_near_the_seeds("record", 200, record_holds);
    holds_near_the_seeds("stored", 400, stored_value_round_trips);
}

#[test]
fn tapes() {
    holds_near_the_seeds("tape", 200, tape_holds);
    holds_near_the_seeds("tape", 200, reply_holds);
}
