//! A program written against the released library. It uses every documented item with its exact type, so it stops
//! compiling or passing if one changes. Add to it for each release, and never edit what is here.

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use counterspell::{
    Blizzard, Choices, Counterexample, Error, Features, Firestorm, Hunt, Illegal, Line, Place,
    Plan, Problem, Reader, Report, Ruling, Shape, Shrinker, Solver, Verdict, fuzzing,
};

/// Implements every documented method of the trait.
#[derive(Clone)]
struct Sum;

const SHAPES: [Shape; 2] = [
    Shape::new("low", "single digits"),
    Shape::new("high", "up to the limit"),
];

impl Problem for Sum {
    type Case = Vec<i64>;

    fn name(&self) -> &str {
        "sum"
    }

    fn read(&self, input: &mut Reader) -> Result<Vec<i64>, Illegal> {
        let mut first: Line = input.line("the length")?;
        let count = first.number("N", 1..=300)?;
        let unit: &str = first.word("the unit")?;
        let place: Place = first.place();
        if unit != "items" {
            return Err(place.illegal("the unit must be items"));
        }
        first.finish()?;
        let mut line = input.line_of(count as usize, "the numbers")?;
        (0..count)
            .map(|_| line.number("a number", 0..=99))
            .collect()
    }

    fn write(&self, case: &Vec<i64>) -> String {
        format!(
            "{} items\n{}\n",
            case.len(),
            case.iter()
                .map(i64::to_string)
                .collect::<Vec<_>>()
                .join(" ")
        )
    }

    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Vec<i64>, Error> {
        let most = [9, 99][plan.shape()];
        Ok((0..plan.length(choices, 1..=300))
            .map(|_| choices.number(0..=most))
            .collect())
    }

    fn answer(&self, case: &Vec<i64>) -> Result<String, Error> {
        Ok(format!("{}\n", case.iter().sum::<i64>()))
    }

    fn size(&self, case: &Vec<i64>) -> Vec<u64> {
        vec![case.len() as u64, case.iter().sum::<i64>() as u64]
    }

    fn simplify(&self, shrinker: &mut Shrinker<Vec<i64>>) {
        shrinker.sweep(Vec::len, |case, span| {
            Some([&case[..span.start], &case[span.end..]].concat())
        });
        let _: bool = shrinker.attempt(|case| Some(case[..1].to_vec()));
        for index in 0..shrinker.best().len() {
            shrinker.lower(shrinker.best()[index] as usize, |case, value| {
                let mut case = case.clone();
                case[index] = value as i64;
                Some(case)
            });
        }
    }

    fn objection(&self, case: &Vec<i64>) -> Result<Option<String>, Error> {
        Ok((case == &[50]).then(|| "50 may not stand alone".to_owned()))
    }

    fn check(&self, _: &Vec<i64>, expected: &str, actual: &str) -> Result<Ruling, Error> {
        Ok(match actual.trim() {
            "none" => Ruling::Disputed("a word for zero".to_owned()),
            number if number == expected.trim() => Ruling::Accepted,
            _ => Ruling::Wrong(Some("another sum".to_owned())),
        })
    }

    fn solvers(&self) -> Vec<Solver<Vec<i64>>> {
        vec![Solver::new("right", |case| Sum.answer(case).unwrap())]
    }

    fn shapes(&self) -> Vec<Shape> {
        SHAPES.into()
    }

    fn observe(&self, case: &Vec<i64>, features: &mut Features) {
        features.mark(
            "first",
            &[case.first().map_or(0, |first| *first as usize / 10)],
        );
        features.gauge("length", case.len());
    }

    fn mutate(&self, case: &Vec<i64>, choices: &mut Choices) -> Option<Vec<i64>> {
        let mut case = case.clone();
        let index = choices.below(case.len());
        case[index] = choices.pick(&[0, 99]);
        Some(case)
    }
}

#[test]
fn a_hunt_reports_through_every_released_field() {
    let folder = tempfile::tempdir().unwrap();
    let capped = Solver::new("capped", |case: &Vec<i64>| {
        case.iter().map(|n| n.min(&49)).sum::<i64>().to_string()
    });
    let hunt: Hunt = Hunt::new()
        .seed(7)
        .cases(5000)
        .time(Duration::from_secs(600))
        .corpus(folder.path());
    let report: Report = hunt.clone().run(&Sum, &capped).unwrap();
    assert!(report.to_string().contains("1 items\n51\n"));
    let Report {
        problem,
        subject,
        seed,
        cases,
        replayed,
        counterexample,
        notes,
        ..
    } = report;
    let _: (&String, &String, u64, u64, u64, &Vec<String>) =
        (&problem, &subject, seed, cases, replayed, &notes);
    assert_eq!(
        (&*problem, &*subject, seed, cases > 0, replayed, notes.len()),
        ("sum", "capped", 7, true, 0, 0)
    );
    let Counterexample {
        input,
        expected,
        actual,
        verdict,
        detail,
        converged,
        saved,
        ..
    } = counterexample.unwrap();
    let (texts, saved): ([String; 4], Option<PathBuf>) = ([input, expected, actual, detail], saved);
    assert_eq!(texts, ["1 items\n51\n", "51\n", "49", "another sum"]);
    assert_eq!((verdict, converged), (Verdict::WrongAnswer, true));
    assert_eq!(saved.unwrap().parent().unwrap(), folder.path().join("sum"));
    assert!(
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| hunt
            .run(&Sum, &capped)
            .unwrap()
            .assert_agreed()))
        .is_err()
    );
    Hunt::default()
        .cases(100)
        .run(&Sum, &Sum.solvers()[0])
        .unwrap()
        .assert_agreed();
}

#[test]
fn seeds_and_bytes_give_the_released_choices() {
    let draw = |mut choices: Choices| -> (usize, usize, i64, bool, char) {
        let empty = RangeInclusive::new(5, 2);
        assert_eq!(choices.within(empty), 5);
        (
            choices.below(1000),
            choices.within(10..=2000),
            choices.number(-99..=99),
            choices.chance(50),
            choices.pick(&['a', 'b', 'c']),
        )
    };
    assert_eq!(
        format!(
            "{:?} {:?}",
            draw(Choices::seeded(7)),
            draw(Choices::from_bytes(&[1, 2, 3, 4, 5]))
        ),
        "(172, 1438, -14, false, 'b') (258, 782, -94, true, 'b')"
    );
}

#[test]
fn the_built_in_problems_read_write_and_solve() {
    let input = "2 1\n1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 1\n0\n";
    let case: <Firestorm as Problem>::Case = counterspell::read(&Firestorm, input).unwrap();
    let solvers = Firestorm.solvers();
    assert_eq!(
        solvers.iter().map(Solver::name).collect::<Vec<&str>>(),
        ["in-place", "tuned"]
    );
    assert_eq!(
        [Firestorm.write(&case), solvers[1].answer(&case)],
        [input, "12\n12\n"]
    );
    let problem: &dyn Problem<Case = <Blizzard as Problem>::Case> = &Blizzard;
    assert_eq!(
        problem
            .solvers()
            .iter()
            .map(Solver::name)
            .collect::<Vec<&str>>(),
        ["run-length", "tuned"]
    );
    let illegal: Illegal = counterspell::read(&Sum, "1 things\n1").unwrap_err();
    assert_eq!(
        [illegal.to_string(), Error::new(5).to_string()],
        ["1:3: the unit must be items", "5"]
    );
}

#[test]
fn the_types_keep_their_traits() {
    fn shared<T: Send + Sync + Unpin>() {}
    fn plain<
        T: Clone + Debug + Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe,
    >() {
    }
    fn copied<T: Copy + Debug + Send + Sync>() {}
    fn compared<T: Clone + Debug + Eq + Send + Sync>() {}
    fn error<T: std::error::Error + Clone + Eq + Send + Sync + 'static>() {}
    fn stored<T: serde::Serialize + serde::de::DeserializeOwned + Display>() {}
    let _ = (
        shared::<Hunt>,
        shared::<Solver<u8>>,
        shared::<Choices>,
        shared::<Reader>,
        shared::<Line>,
    );
    let _ = (
        plain::<Report>,
        plain::<Counterexample>,
        plain::<Features>,
        Features::default,
    );
    let _ = (
        copied::<Blizzard>,
        copied::<Firestorm>,
        copied::<Plan>,
        copied::<Shape>,
        copied::<Place>,
        copied::<Verdict>,
    );
    let _ = (
        compared::<Place>,
        compared::<Ruling>,
        compared::<Verdict>,
        stored::<Verdict>,
    );
    let _ = (
        compared::<<Blizzard as Problem>::Case>,
        compared::<<Firestorm as Problem>::Case>,
    );
    let _ = (error::<Error>, error::<Illegal>);
    let verdicts = [
        Verdict::WrongAnswer,
        Verdict::RuntimeError,
        Verdict::TimeLimit,
        Verdict::MemoryLimit,
        Verdict::OutputLimit,
    ];
    assert_eq!(
        verdicts.map(|verdict| verdict.to_string()),
        ["WA", "RE", "TLE", "MLE", "OLE"]
    );
}

#[test]
fn every_fuzz_oracle_takes_any_bytes() {
    let oracles: &[fn(&[u8])] = &[
        |bytes| fuzzing::solvers_agree(&Sum, bytes),
        |bytes| fuzzing::input_round_trips(&Sum, bytes),
        #[cfg(feature = "cli")]
        fuzzing::description_holds,
        #[cfg(feature = "cli")]
        fuzzing::source_scans,
        #[cfg(feature = "cli")]
        fuzzing::manifest_round_trips,
    ];
    for oracle in oracles {
        assert!(std::panic::catch_unwind(|| oracle(b"1 items\n5\n")).is_ok());
    }
}

/// A problem whose only solver notes the first input that it is given.
struct Watched<P>(P, Arc<Mutex<Option<String>>>);

impl<P: Problem + Clone + Send + 'static> Problem for Watched<P> {
    type Case = P::Case;

    fn name(&self) -> &str {
        self.0.name()
    }
    fn read(&self, input: &mut Reader) -> Result<P::Case, Illegal> {
        self.0.read(input)
    }
    fn write(&self, case: &P::Case) -> String {
        self.0.write(case)
    }
    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<P::Case, Error> {
        self.0.generate(plan, choices)
    }
    fn answer(&self, _: &P::Case) -> Result<String, Error> {
        Ok(String::new())
    }
    fn size(&self, case: &P::Case) -> Vec<u64> {
        self.0.size(case)
    }
    fn simplify(&self, _: &mut Shrinker<P::Case>) {}
    fn shapes(&self) -> Vec<Shape> {
        self.0.shapes()
    }
    fn mutate(&self, case: &P::Case, choices: &mut Choices) -> Option<P::Case> {
        self.0.mutate(case, choices)
    }
    fn solvers(&self) -> Vec<Solver<P::Case>> {
        let (problem, seen) = (self.0.clone(), self.1.clone());
        vec![Solver::new("watcher", move |case| {
            seen.lock().unwrap().get_or_insert(problem.write(case));
            String::new()
        })]
    }
}

/// A hash of the inputs that 3,000 artifacts stand for. They are enough to reach every shape and scale.
fn decoded<P: Problem + Clone + Send + 'static>(problem: P) -> u64 {
    let watched = Watched(problem, Arc::default());
    let (mut state, mut hash) = (1u64, 0u64);
    for length in 0..3000 {
        let mut next = || {
            state = state
                .wrapping_mul(6364136223846793005)
                .wrapping_add(1442695040888963407);
            (state >> 56) as u8
        };
        let artifact: Vec<u8> = (0..length % 90).map(|_| next()).collect();
        fuzzing::solvers_agree(&watched, &artifact);
        let input = watched.1.lock().unwrap().take().unwrap();
        hash = input.bytes().fold(hash, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
    }
    hash
}

#[test]
fn a_fuzz_artifact_stands_for_the_same_case() {
    assert_eq!(
        [decoded(Blizzard), decoded(Firestorm), decoded(Sum)],
        [
            11743926872858326061,
            3693680853369253770,
            11609714744300144638
        ]
    );
}

/// Implements only what the trait demands, and its cases borrow from it.
struct Sentence<'a> {
    dictionary: &'a [String],
}

impl<'a> Problem for Sentence<'a> {
    type Case = Vec<&'a str>;

    fn name(&self) -> &str {
        "sentence"
    }

    fn read(&self, input: &mut Reader) -> Result<Vec<&'a str>, Illegal> {
        let count = input.line_of(1, "the length")?.number("N", 1..=20)?;
        let mut line = input.line_of(count as usize, "the words")?;
        let mut words = Vec::new();
        for _ in 0..count {
            let word = line.word("a word")?;
            match self.dictionary.iter().find(|known| *known == word) {
                Some(known) => words.push(known.as_str()),
                None => return Err(line.place().illegal("no such word")),
            }
        }
        Ok(words)
    }

    fn write(&self, case: &Vec<&'a str>) -> String {
        format!("{}\n{}\n", case.len(), case.join(" "))
    }

    fn generate(&self, _: Plan, choices: &mut Choices) -> Result<Vec<&'a str>, Error> {
        let words: Vec<&'a str> = self.dictionary.iter().map(String::as_str).collect();
        Ok(choices.list(1..=20, |choices| choices.pick(&words)))
    }

    fn answer(&self, case: &Vec<&'a str>) -> Result<String, Error> {
        Ok(format!("{}\n", case.concat().len()))
    }
}

fn dictionary() -> [String; 3] {
    ["a", "be", "sea"].map(str::to_owned)
}

#[test]
fn a_case_may_borrow_from_its_problem_and_is_shrunk_by_its_choices() {
    let (dictionary, folder) = (dictionary(), tempfile::tempdir().unwrap());
    let problem = Sentence {
        dictionary: &dictionary,
    };
    let skips = Solver::new("skips", |case: &Vec<&str>| {
        let mut words = case.clone();
        words.dedup_by(|a, b| a == b && *a == "sea");
        words.concat().len().to_string()
    });
    let hunt = Hunt::new().seed(1).cases(2000).corpus(folder.path());
    let found = hunt.run(&problem, &skips).unwrap().counterexample.unwrap();
    assert_eq!(
        [found.input, found.expected, found.actual],
        ["2\nsea sea\n", "6\n", "3"]
    );
    let again = hunt.run(&problem, &skips).unwrap();
    assert_eq!((again.replayed, again.cases), (1, 0));
    assert_eq!(again.counterexample.unwrap().input, "2\nsea sea\n");
}

#[test]
fn the_optional_methods_keep_their_defaults() {
    let dictionary = dictionary();
    let problem = Sentence {
        dictionary: &dictionary,
    };
    // Fewer words come first, then fewer bytes, then lower ones.
    let ascending = [
        vec!["sea"],
        vec!["a", "a"],
        vec!["a", "be"],
        vec!["be", "a"],
        vec!["a", "sea"],
    ];
    let sizes: [Vec<u64>; 5] = ascending.map(|case| problem.size(&case));
    assert!(sizes.is_sorted_by(|a, b| a < b), "{sizes:?}");

    let case = vec!["be"];
    assert_eq!(problem.objection(&case), Ok(None));
    assert_eq!(problem.check(&case, "1 2\n", " 1  2"), Ok(Ruling::Accepted));
    assert!(matches!(
        problem.check(&case, "1 2\n", "1 3\n"),
        Ok(Ruling::Wrong(_))
    ));
    assert_eq!((problem.solvers().len(), problem.shapes().len()), (0, 1));
    assert_eq!(problem.mutate(&case, &mut Choices::seeded(1)), None);
}

/// A number whose shrinking is a named pass. Its generator goes up to the field, and its reader up to 999.
struct Number(i64);

impl Problem for Number {
    type Case = usize;

    fn name(&self) -> &str {
        "number"
    }
    fn read(&self, input: &mut Reader) -> Result<usize, Illegal> {
        Ok(input.line("N")?.number("N", 0..=999)? as usize)
    }
    fn write(&self, case: &usize) -> String {
        format!("{case}\n")
    }
    fn generate(&self, _: Plan, choices: &mut Choices) -> Result<usize, Error> {
        Ok(choices.number(500..=self.0) as usize)
    }
    fn answer(&self, case: &usize) -> Result<String, Error> {
        Ok(self.write(case))
    }
    fn simplify(&self, shrinker: &mut Shrinker<usize>) {
        shrinker.pass("toward zero", |shrinker: &mut Shrinker<usize>| {
            shrinker.lower(*shrinker.best(), |_, value| Some(value));
        });
    }
}

#[test]
fn a_named_pass_is_counted_in_the_statistics() {
    let panics = Solver::new("panics", |&number: &usize| {
        assert!(number < 37, "too large");
        number.to_string()
    });
    let report = Hunt::new()
        .seed(1)
        .cases(10)
        .run(&Number(999), &panics)
        .unwrap();
    let statistics: String = report.statistics();
    assert!(statistics.contains("toward zero"), "{statistics}");
    let found = report.counterexample.unwrap();
    assert_eq!(
        (&*found.input, found.verdict, found.saved),
        ("37\n", Verdict::RuntimeError, None)
    );
    assert!(found.detail.contains("too large"), "{}", found.detail);
}

#[test]
fn a_generated_case_that_the_reader_refuses_is_an_error() {
    let right = Solver::new("right", usize::to_string);
    let hunt = Hunt::new().seed(1).cases(200);
    hunt.run(&Number(999), &right).unwrap().assert_agreed();
    let error: Error = hunt.run(&Number(9999), &right).unwrap_err();
    assert!(error.to_string().contains("999"), "{error}");
}

#[test]
fn shapes_solvers_and_verdicts_describe_themselves() {
    let about: fn(&Shape) -> &'static str = Shape::about;
    assert_eq!(about(&SHAPES[0]), "single digits");
    let about: fn(&Solver<<Blizzard as Problem>::Case>) -> &str = Solver::about;
    for solver in Blizzard.solvers() {
        assert_eq!(about(&solver).lines().count(), 1, "{}", solver.name());
    }
    let meaning: fn(Verdict) -> &'static str = Verdict::meaning;
    let verdicts = [
        Verdict::WrongAnswer,
        Verdict::RuntimeError,
        Verdict::TimeLimit,
        Verdict::MemoryLimit,
        Verdict::OutputLimit,
    ];
    assert_eq!(
        verdicts.map(meaning),
        [
            "wrong answer",
            "runtime error",
            "time limit exceeded",
            "memory limit exceeded",
            "output limit exceeded"
        ]
    );
}
