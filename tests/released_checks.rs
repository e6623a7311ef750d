//! Checks of Rust functions as the released manual shows them. The released library wrote `tests/released/checks/`.
//! Add to both for each release, and never edit what is there.
//!
//! The wording of reports and the default number of cases may change. The tests share a few input types, since each
//! further type is slow to compile.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use counterspell::{Choices, any, arbitrary, fuzz, inputs, same, steps, strategy};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

/// Every input that a passing check is given. It is a macro because the manual names no type for a check.
macro_rules! seen {
    ($check:expr) => {{
        let mut seen = Vec::new();
        $check.holds(|input| {
            seen.push(input.clone());
            true
        });
        seen
    }};
}

/// The report of a check that must fail.
#[track_caller]
fn fails(check: impl FnOnce()) -> String {
    let panic = catch_unwind(AssertUnwindSafe(check)).expect_err("the check passed");
    *panic.downcast::<String>().unwrap()
}

fn count_files(folder: impl AsRef<Path>) -> usize {
    fs::read_dir(folder).unwrap().count()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn is_rerun() -> bool {
    env::var_os("RELEASED_CHECKS_RERUN").is_some()
}

/// Runs the calling test again as if `root` were its crate, and gives all that it printed.
/// That takes a new process, since all tests of a process share its environment.
#[track_caller]
fn rerun(root: &Path, variables: &[(&str, &str)], must_pass: bool) -> String {
    let mut command = Command::new(env::current_exe().unwrap());
    for setting in ["CASES", "SEED", "TIMEOUT", "CORPUS", "ISOLATE"] {
        command.env_remove(format!("COUNTERSPELL_{setting}"));
    }
    let output = command
        .args(["--exact", "--nocapture", thread::current().name().unwrap()])
        .current_dir(root)
        .env("RELEASED_CHECKS_RERUN", "1")
        .env("CARGO_MANIFEST_DIR", root)
        .env_remove("RUST_BACKTRACE")
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(text.contains("running 1 test"), "{text}");
    assert_eq!(output.status.success(), must_pass, "{text}");
    text
}

fn in_new_crate(variables: &[(&str, &str)], checks: fn()) {
    if is_rerun() {
        return checks();
    }
    rerun(TempDir::new().unwrap().path(), variables, true);
}

/// Runs only what the release stored. It works on a copy, as a check may write to its corpus.
fn in_released_crate(checks: fn()) {
    if is_rerun() {
        return checks();
    }
    let root = TempDir::new().unwrap();
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/checks");
    copy_folder(&released, root.path());
    rerun(root.path(), &[("COUNTERSPELL_CASES", "0")], true);
}

fn naive(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == 0).count()
}

/// It overlooks a zero at the start.
fn fast(bytes: &[u8]) -> usize {
    bytes.iter().skip(1).filter(|&&byte| byte == 0).count()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Op {
    Push(u8),
    Pop,
}

fn as_stack(items: &mut Vec<u8>, op: &Op) -> Option<u8> {
    match *op {
        Op::Push(item) => items.push(item),
        Op::Pop => return items.pop(),
    }
    None
}

fn as_queue(items: &mut VecDeque<u8>, op: &Op) -> Option<u8> {
    match *op {
        Op::Push(item) => items.push_back(item),
        Op::Pop => return items.pop_front(),
    }
    None
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Figure {
    Dot,
    Circle(u16),
    Segment(i8, i8),
    Frame { wide: bool, label: Option<char> },
}

/// It holds each kind of value that the manual lists.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Drawing {
    id: (i128, u128),
    corner: [i32; 2],
    figures: Vec<Figure>,
    layers: BTreeMap<u8, String>,
    scales: Vec<f64>,
}

/// One value from each kind of draw. It has none of serde's traits.
#[derive(Clone, Debug, PartialEq)]
struct Draws {
    ints: (i32, u128),
    floats: (f32, f64),
    list: Vec<i8>,
    text: String,
    pick: char,
    any: Option<i64>,
    tree: String,
}

fn tree(c: &mut Choices, depth: usize) -> String {
    c.part(|c| {
        if depth > 0 && c.chance(50) {
            format!("({} {})", tree(c, depth - 1), tree(c, depth - 1))
        } else {
            c.int(0..=9usize).to_string()
        }
    })
}

fn draws(c: &mut Choices) -> Draws {
    Draws {
        ints: (c.int(-1000..=1000), c.int(5..=u128::MAX)),
        floats: (c.float(1.0..=2.0), c.float(-9.0..=9.0)),
        list: c.list(2..=5, |c| c.int(-9..=9)),
        // What `Debug` escapes changes with Rust's version of Unicode, so the text is made ASCII.
        text: c.text(1..=4).escape_default().to_string(),
        pick: c.pick(&['x', 'y', 'z']),
        any: c.any(),
        tree: tree(c, 2),
    }
}

type Pair = (u16, Vec<i8>);

fn pairs() -> impl proptest::strategy::Strategy<Value = Pair> {
    (0..60_000u16, proptest::collection::vec(-99..99i8, 0..6))
}

#[test]
fn one_line_is_a_check() {
    let variables = [("COUNTERSPELL_CASES", "200"), ("COUNTERSPELL_SEED", "1")];
    in_new_crate(&variables, || {
        assert!(fails(|| same(naive, fast)).contains("[0]"));
        assert_eq!(count_files("corpus/released_checks.one_line_is_a_check"), 1);
        same(naive, naive);
        same(str::len, |text: &str| text.bytes().map(|_| 1).sum());
        // Outputs that hold a NaN agree if they print alike.
        same(|_: &[u8]| (0, f64::NAN), |_| (0, f64::NAN));
        fails(|| same(|_: &[u8]| (0, f64::NAN), |_| (1, f64::NAN)));
        steps(Vec::new, as_stack, Vec::new, as_stack);
        fails(|| steps(Vec::new, as_stack, VecDeque::new, as_queue));
    });
}

#[test]
fn every_ending_shrinks_its_failure_and_stores_it() {
    in_new_crate(&[("COUNTERSPELL_SEED", "1")], || {
        let digits = |name| inputs(|c| c.int(0..=9u8)).name(name);
        fails(|| digits("same").same(|&digit| digit, |&digit| digit.min(6)));
        assert_eq!(seen!(digits("same").cases(0)), [7]);

        let drawn = || digits("holds").stored_as_choices();
        fails(|| drawn().holds(|&digit| digit < 4));
        assert_eq!(seen!(drawn().cases(0)), [4]);

        let bytes = arbitrary::<u8>().name("value").stored_as_value();
        fails(|| bytes.holds(|&byte| byte < 40));
        assert_eq!(seen!(digits("value").cases(0)), [40]);

        let lists = || any::<Vec<Op>>().name("steps");
        fails(|| lists().steps(Vec::new, as_stack, VecDeque::new, as_queue));
        let stored = seen!(lists().cases(0));
        assert!(matches!(stored[0][..], [Op::Push(_), Op::Push(_), Op::Pop]));
    });
}

#[test]
fn find_gives_the_smallest_input_and_stores_nothing() {
    in_new_crate(&[("COUNTERSPELL_SEED", "1")], || {
        assert_eq!(any::<u8>().find(|&byte| byte > 40), Some(41));
        assert_eq!(any::<u8>().cases(20).find(|_| false), None);
        assert_eq!(arbitrary::<u8>().find(|&byte| byte > 40), Some(41));
        assert_eq!(strategy(0..200u8).find(|&byte| byte > 40), Some(41));
        let found = inputs(draws).find(|drawn| drawn.ints.0 < -6).unwrap();
        assert_eq!((found.ints, found.floats), ((-7, 5), (1.0, 0.0)));
        assert_eq!((found.list, found.pick), (vec![0, 0], 'x'));
        assert_eq!((found.any, found.tree.as_str()), (None, "0"));
        assert_eq!(count_files("."), 0);
    });
}

#[test]
fn cases_seed_and_filter_decide_the_inputs() {
    in_new_crate(&[], || {
        let bytes = |seed| any::<u8>().seed(seed).cases(30);
        assert_eq!(seen!(bytes(1)), seen!(bytes(1)));
        assert_ne!(seen!(bytes(1)), seen!(bytes(2)));

        // A generator and a filter may borrow from the test.
        let (mut drawn, refused) = (0, [0, 1]);
        let counted = inputs(|c| {
            drawn += 1;
            c.any::<u8>()
        });
        let filtered = counted.filter(|byte| !refused.contains(byte));
        let kept = seen!(filtered.seed(1).cases(30));
        assert!(kept.len() == 30 && drawn >= 30, "{kept:?}");
        assert!(kept.iter().all(|&byte| byte > 1), "{kept:?}");
    });
}

#[test]
fn the_environment_overrules_the_code_but_for_the_corpus() {
    let variables = [
        ("COUNTERSPELL_CASES", "40"),
        ("COUNTERSPELL_SEED", "77"),
        ("COUNTERSPELL_CORPUS", "from-variable"),
    ];
    in_new_crate(&variables, || {
        assert_eq!(seen!(any::<u8>().cases(3)).len(), 40);
        assert_eq!(seen!(any::<u8>().seed(1)), seen!(any::<u8>().seed(2)));
        fails(|| any::<u8>().name("a").holds(|_| false));
        fails(|| any::<u8>().corpus("from-code").name("b").holds(|_| false));
        assert_eq!(count_files("from-variable/a"), 1);
        assert_eq!(count_files("from-code/b"), 1);
    });
}

#[test]
#[cfg(unix)]
fn a_call_that_outlasts_its_timeout_fails_and_is_stored() {
    if is_rerun() {
        let check = inputs(|c| c.int(0..=1u8)).seed(1).cases(20).name("slow");
        return check.timeout(Duration::from_millis(100)).holds(|&seconds| {
            thread::sleep(Duration::from_secs(seconds.into()));
            true
        });
    }
    let root = TempDir::new().unwrap();
    rerun(root.path(), &[], false);
    assert_eq!(count_files(root.path().join("corpus/slow")), 1);
    let patient = [("COUNTERSPELL_CASES", "0"), ("COUNTERSPELL_TIMEOUT", "60")];
    rerun(root.path(), &patient, true);
}

#[test]
#[cfg(unix)]
fn isolated_functions_run_in_another_process() {
    in_new_crate(&[("COUNTERSPELL_ISOLATE", "1")], || {
        assert_eq!(seen!(any::<u8>().seed(1).cases(5)).len(), 0);
    });
}

#[test]
fn a_file_may_be_written_by_hand_and_one_that_does_not_fit_is_named_and_kept() {
    if is_rerun() {
        let stored = seen!(any::<Pair>().name("mine").cases(0));
        return assert_eq!(stored, [(3, vec![0, -1])]);
    }
    let root = TempDir::new().unwrap();
    let folder = root.path().join("corpus/mine");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("bare.ron"), "(3, [0, -1])").unwrap();
    fs::write(folder.join("unfit.ron"), "\"text\"").unwrap();
    let newer = "// counterspell format 999\n(1, [])";
    fs::write(folder.join("newer.ron"), newer).unwrap();
    let text = rerun(root.path(), &[], true);
    assert!(text.contains("unfit.ron") && text.contains("newer.ron"));
    assert_eq!(count_files(folder), 3);
}

fn drawing() -> Drawing {
    let (wide, label) = (true, Some('\''));
    Drawing {
        id: (i128::MIN, u128::MAX),
        corner: [-1, 2],
        figures: vec![
            Figure::Dot,
            Figure::Circle(300),
            Figure::Segment(-128, 127),
            Figure::Frame { wide, label },
            Figure::Frame { wide, label: None },
        ],
        layers: [(1, "a \"b\" \\ // c\r\n\t\0 한글 🦀".to_owned())].into(),
        scales: vec![0.1, -0.0, 5e-324, f64::MAX, f64::NEG_INFINITY, f64::NAN],
    }
}

#[test]
fn released_values_replay_as_they_were() {
    in_released_crate(|| {
        // `==` would refuse the NaN, and miss the sign of the zero.
        let stored = seen!(any::<Drawing>().name("value"));
        assert_eq!(format!("{stored:?}"), format!("{:?}", [drawing()]));
        // A value outlasts its generator.
        assert_eq!(seen!(inputs(|_| 0u8).name("byte")), [10]);
    });
}

#[test]
fn released_choices_replay_to_the_same_inputs() {
    in_released_crate(|| {
        let stored = seen!(inputs(draws).stored_as_choices().name("draws"));
        let meant = Draws {
            ints: (-471, u128::MAX),
            floats: (1.9341214, 8.65070550570914),
            list: vec![2, 8, 8, 8],
            text: r"\u{1b}\u{ae00}\u{1b}".to_owned(),
            pick: 'z',
            any: Some(-6808689131694993659),
            tree: "((4 8) 8)".to_owned(),
        };
        assert_eq!(stored, [meant]);

        let stored = seen!(any::<Drawing>().stored_as_choices().name("derived"));
        let meant = "[Drawing { id: (-6, 0), corner: [0, 301], \
            figures: [Segment(-3, 0), Frame { wide: true, label: Some('a') }], \
            layers: {7: \"aa\"}, scales: [-1.1] }]";
        assert_eq!(format!("{stored:?}"), meant);

        let stored = seen!(arbitrary::<Pair>().name("arbitrary"));
        assert_eq!(stored, [(25700, vec![45, 57, 0])]);
        let stored = seen!(strategy(pairs()).name("strategy"));
        assert_eq!(stored, [(1234, vec![0, -57])]);
    });
}

#[test]
fn a_check_finds_its_released_folder() {
    in_released_crate(|| {
        // Each check of a test has a folder of its own.
        assert_eq!(seen!(any::<u8>()), [21]);
        assert_eq!(seen!(any::<u8>()), [22]);
        // These names are too long or too odd for a folder.
        assert_eq!(seen!(any::<u8>().name(&"long name ".repeat(30))), [11]);
        assert_eq!(seen!(any::<u8>().name("ring::tests/two-words")), [12]);
        // A fuzz target stored this input under the name of the fast function.
        assert!(fails(|| same(naive, fast)).contains("[0]"));
    });
}

#[test]
#[cfg(unix)]
fn a_released_fatal_input_fails_its_check_and_spares_the_test() {
    in_released_crate(|| {
        let check = any::<u8>().name("exits");
        fails(|| check.holds(|&byte| byte != 31 || std::process::exit(3)));
    });
}

#[test]
fn a_test_replays_what_a_fuzz_target_found() {
    in_new_crate(&[("COUNTERSPELL_CASES", "0")], || {
        let check = || same(naive, fast);
        fuzz(b"no zero", check);
        check();
        fails(|| fuzz(b"\0 first", check));
        assert!(fails(check).contains("[0]"));

        fs::create_dir_all("fuzz/artifacts/target").unwrap();
        fs::write("fuzz/artifacts/target/crash-1", b"*").unwrap();
        assert_eq!(seen!(any::<u8>()), [b'*']);
    });
}

/// A hash of what `decode` makes of 500 artifacts. So many are needed to reach the rarer ways of reading a number.
fn hash_of_artifacts(decode: fn() -> String) -> u64 {
    let (mut state, mut hash) = (1u64, 0u64);
    for index in 0..500 {
        let mut artifact = Vec::new();
        for _ in 0..index % 90 {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
            artifact.push((state >> 56) as u8);
        }
        let mut input = String::new();
        fuzz(&artifact, || input = decode());
        for byte in input.bytes() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    hash
}

#[test]
fn an_artifact_stands_for_the_same_input() {
    in_new_crate(&[], || {
        let hashes = [
            hash_of_artifacts(|| format!("{:?}", seen!(inputs(draws).stored_as_choices()))),
            hash_of_artifacts(|| format!("{:?}", seen!(any::<Vec<Op>>()))),
            hash_of_artifacts(|| seen!(any::<Box<str>>()).concat()),
            hash_of_artifacts(|| format!("{:?}", seen!(arbitrary::<Pair>()))),
        ];
        let released = [
            14747646655701904836,
            15550927560854089616,
            13618139739414912984,
            12615058058761137218,
        ];
        assert_eq!(hashes, released);
    });
}
