//! The catalogue's own mistakes, diagnosed as if they were programs.

use super::catalogue::diagnose;
use crate::corpus::Corpus;
use crate::model::Mistake;
use crate::problem::Problem;
use crate::problems::for_tests::{blizzard, firestorm};
use crate::search::{Hunt, Space};
use crate::subject::{Failure, MistakeSubject};

#[test]
fn each_mistake_is_diagnosed_as_itself_and_nothing_else() {
    fn check(problem: &Problem) {
        let corpus = Corpus::open(problem, None, true).unwrap();
        for mistake in &problem.catalogue.mistakes {
            let trial = corpus
                .entries(Some(mistake.name))
                .next()
                .unwrap()
                .unwrap()
                .trial;
            let subject = MistakeSubject::new(mistake);
            let mismatch = subject.mismatch(&trial).unwrap().unwrap();
            let diagnosis = diagnose(&subject, &Failure { trial, mismatch })
                .unwrap()
                .unwrap();
            let names: Vec<&str> = diagnosis.matches.iter().map(|like| like.name).collect();
            assert_eq!((names, diagnosis.probes), (vec![mistake.name], 40));
        }
    }
    check(&blizzard());
    check(&firestorm());
}

/// For one variant in `step`: its names, and those that it is diagnosed with.
fn diagnosed_variants(
    problem: &Problem,
    step: usize,
) -> Vec<(Vec<&'static str>, Vec<&'static str>)> {
    let variants = problem.catalogue.variants.iter().cloned().enumerate();
    let mut results = Vec::new();
    for (_, variant) in
        variants.filter(|(index, variant)| variant.names.len() == 1 || index % step == 0)
    {
        let mistake = &Mistake {
            name: "variant",
            about: "",
            hint: "",
            play: variant.play,
        };
        let subject = MistakeSubject::new(mistake);
        let hunt = Hunt {
            jobs: 1,
            shrink_runs: 30,
            shipped_corpus: true,
            ..Hunt::new().seed(1).cases(2000)
        };
        let failure = hunt
            .hunt(&Space::new(problem).unwrap(), &subject, Vec::new())
            .unwrap()
            .shrunk;
        let failure = failure.unwrap_or_else(|| panic!("{:?} is never wrong", variant.names));
        let named = diagnose(&subject, &failure)
            .unwrap()
            .unwrap()
            .matches
            .iter()
            .map(|like| like.name)
            .collect();
        results.push((variant.names, named));
    }
    results
}

/// How many of every `step`th variant are named in full, and of how many. None may be named falsely.
fn named_in_full(step: usize) -> (usize, usize) {
    let results = [
        diagnosed_variants(&blizzard(), step),
        diagnosed_variants(&firestorm(), step),
    ]
    .concat();
    for (made, named) in &results {
        assert!(
            named.iter().all(|name| made.contains(name)),
            "{made:?} is taken for {named:?}"
        );
        assert!(made.len() == 2 || named == made, "{made:?} is not named");
    }
    let whole = results
        .iter()
        .filter(|(made, named)| made.len() == named.len())
        .count();
    (whole, results.len())
}

#[test]
fn other_forms_and_pairs_are_named_and_never_as_something_else() {
    let (whole, all) = named_in_full(29);
    assert!(whole * 4 >= all * 3, "{whole} of {all}");
}

#[test]
#[ignore = "it takes minutes"]
fn no_pair_at_all_is_named_as_something_else() {
    let (whole, all) = named_in_full(1);
    println!("{whole} of {all} are named in full");
}
