//! Descriptions by themselves; `tests/cli/described.rs` tests them with programs.

use std::path::Path;

use super::Need;
use super::settings::Settings;
use crate::jury::programs::TokenRules;
use crate::model::input::parse;
use crate::model::{Case, Choices, Plan, Scale, Solver};
use crate::problem::{Problem, Trial};
use crate::search::{Hunt, Space};
use crate::source::Described;

fn described(description: &str) -> Problem {
    with_settings("", description)
}

fn with_settings(settings: &str, description: &str) -> Problem {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("problem.toml"),
        format!("{settings}\ninput = '''\n{description}\n'''"),
    )
    .unwrap();
    super::open(Some(folder.path()), &Default::default())
        .unwrap()
        .problem(Need::Cases)
        .unwrap()
}

/// The most values that an input of `description` can have.
fn most_values(description: &str) -> u64 {
    Described::parse(description)
        .unwrap()
        .reach
        .generated
        .values
}

fn shipped() -> Vec<(String, String)> {
    let listing =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/descriptions"))
            .unwrap()
            .flatten();
    let load = |file: std::fs::DirEntry| {
        let settings = Settings::parse(&std::fs::read_to_string(file.path()).unwrap()).unwrap();
        (
            file.file_name().into_string().unwrap(),
            settings.file.input.unwrap().into_inner(),
        )
    };
    listing.map(load).collect()
}

#[test]
fn twelve_simulation_problems_generate_in_every_shape_and_reach_their_limits() {
    let problems = shipped();
    assert_eq!(problems.len(), 13);
    for (name, description) in &problems {
        let problem = described(description);
        let choices = &mut Choices::seeded(1);
        let plans = (0..problem.source.shapes().len())
            .flat_map(|shape| Scale::ALL.map(|scale| Plan::new(shape, scale)));
        let mut most = 0;
        for plan in plans.filter(|plan| plan.scale < Scale::Wide || plan.shape < 2) {
            let case = problem
                .source
                .generate(plan, choices)
                .unwrap_or_else(|error| panic!("{name}: {error}"));
            let again = Trial::read_back(&problem, case.text()).unwrap();
            assert_eq!(
                (again.input(), again.size()),
                (case.text(), case.size()),
                "{name}"
            );
            most = most.max(case.size()[0]);
        }
        assert_eq!(most, most_values(description), "{name}");
    }
}

#[test]
fn rules_that_meet_each_other_still_leave_the_largest_cases_large() {
    let descriptions = [
        "N in 1..900\nN of P in 1..N\ndistinct P\nP[0] = 1",
        "N in 2..900\nN of P in 0..N\ndistinct P\nP != (N+1)/2",
        "N in 3..900\nN of A in 0..9\nsorted A\nA has 3 of 5",
        "N in 2..5, M in 1..900\nM lines: u in 1..N, v in u+1..N",
        "N in 2..5, M in 1..900\nM lines: u in 1..N, v in 1..N\nu != v",
        "N in 2..40, M in 1..N*(N-1)/2\nM lines: u in 1..N, v in u+1..N\ndistinct (u, v)",
        "N in 2..200, M in 1..N*(N-1)\nM lines: u in 1..N, v in 1..N, w in 1..9\ndistinct (v, u)\nu != v",
    ];
    for description in descriptions {
        let (problem, choices) = (described(description), &mut Choices::seeded(1));
        let shapes = problem.source.shapes();
        for shape in (0..shapes.len()).filter(|&shape| shapes[shape].name != "sparse-graph") {
            let case = problem
                .source
                .generate(Plan::new(shape, Scale::Largest), choices)
                .unwrap();
            assert_eq!(case.size()[0], most_values(description), "{description}");
        }
        assert_eq!(problem.short_of_limits(), None);
    }
}

#[test]
fn a_hunting_bound_is_never_passed_and_limits_out_of_reach_are_named() {
    let problem = with_settings(
        "hunt = { N = 50 }",
        "N in 1..10^9, K in 1..10^9, M in K..10^9\nN of A in 0..9",
    );
    let problem_with_floor = with_settings(
        "hunt = { N = 50 }",
        "K in 1..10^9, N in K..10^9\nN of A in 0..9",
    );
    for (problem, seed) in [&problem, &problem_with_floor]
        .into_iter()
        .flat_map(|one| (0..20).map(move |seed| (one, seed)))
    {
        let case = problem
            .source
            .generate(Plan::new(0, Scale::Largest), &mut Choices::seeded(seed))
            .unwrap();
        assert!(case.size()[0] <= 53);
    }
    assert_eq!(
        problem.short_of_limits().unwrap(),
        "the bounds under `hunt` are smaller"
    );
    assert_eq!(
        with_settings("hunt = { N = 9 }", "N in 1..9").short_of_limits(),
        None
    );
    let crowded = described(
        "N in 1..9\nN lines: N of A in 0..1\nborder of A = 0\nA has N*N/2..N*N of 1\nN < 7",
    );
    crowded
        .source
        .generate(Plan::new(0, Scale::Largest), &mut Choices::seeded(0))
        .unwrap();
    assert!(
        crowded
            .short_of_limits()
            .unwrap()
            .contains("`A has N*N/2..N*N of 1` is broken")
    );
}

/// A reference that prints nothing.
struct Silent;

impl crate::jury::Reference for Silent {
    fn answer(&self, _: &Case) -> Result<String, crate::model::Error> {
        Ok(String::new())
    }
}

/// The input that `start` shrinks to, with `fails` looking at its lines of numbers.
fn shrunk(description: &str, start: &str, fails: fn(&[Vec<i64>]) -> bool) -> String {
    let mut problem = described(description);
    problem.jury.reference = Some(std::sync::Arc::new(Silent));
    let solver = Solver::new("picky", move |case: &Case| {
        let lines: Vec<Vec<i64>> = case
            .text()
            .lines()
            .map(|line| line.split(' ').flat_map(str::parse).collect())
            .collect();
        if fails(&lines) { "wrong" } else { "" }.to_owned()
    });
    let case = parse(&*problem.source, start).unwrap().case;
    Hunt::new()
        .shrink(
            &Space::new(&problem).unwrap(),
            &crate::subject::SolverSubject(&solver),
            &Trial::new(&problem, case),
        )
        .unwrap()
        .report
        .counterexample
        .unwrap()
        .input
}

#[test]
fn any_row_column_item_or_block_can_go() {
    let has_777 = |lines: &[Vec<i64>]| lines.concat().contains(&777);
    assert_eq!(
        shrunk(
            "N in 1..9, M in 1..9\nN lines: M of A in 0..999",
            "3 3\n1 2 3\n4 5 777\n7 8 9",
            has_777
        ),
        "1 1\n777\n"
    );
    assert_eq!(
        shrunk(
            "N in 1..9\nN lines: N of A in 0..999",
            "3\n1 2 3\n4 5 6\n777 8 9",
            has_777
        ),
        "1\n777\n"
    );
    assert_eq!(
        shrunk(
            "N in 0..5\n2^N lines: 2^N of A in 0..999",
            "1\n1 2\n3 777",
            has_777
        ),
        "0\n777\n"
    );
    assert_eq!(
        shrunk(
            "T in 1..9\nT times:\n  N in 1..9\n  N of A in -999..999",
            "3\n1\n5\n3\n-1 777 2\n1\n4",
            has_777
        ),
        "1\n1\n777\n"
    );
    assert_eq!(
        shrunk(
            "1..9 lines: K in 0..9, K of A in 1..999",
            "2 4 5\n3 1 777 2\n0",
            has_777
        ),
        "1 777\n"
    );
}

#[test]
fn shrinking_keeps_the_rules_and_lowers_values() {
    let description = "N in 2..9\nN lines: N of A in 0..999\nA has 1 of 9\nA[0][0] = 1";
    assert_eq!(
        shrunk(description, "3\n1 20 30\n40 500 60\n70 80 9", |lines| lines
            .concat()
            .iter()
            .sum::<i64>()
            > 400)
        .split_ascii_whitespace()
        .map(|word| word.parse::<i64>().unwrap())
        .sum::<i64>(),
        401
    );
    assert_eq!(
        shrunk(
            "N in 1..9\nN of P in 1..N\ndistinct P",
            "5\n3 5 1 4 2",
            |lines| !lines[1].is_sorted()
        ),
        "2\n2 1\n"
    );
}

#[test]
fn a_tree_loses_any_vertex() {
    fn has_deep_fork(lines: &[Vec<i64>]) -> bool {
        let degree = |vertex| {
            lines[1..]
                .concat()
                .iter()
                .filter(|&&end| end == vertex)
                .count()
        };
        let mut reached = vec![1];
        for edge in lines[1..].iter().cycle().take(lines.len().pow(2)) {
            let ends: Vec<i64> = edge
                .iter()
                .copied()
                .filter(|end| !reached.contains(end))
                .collect();
            reached.extend(ends.iter().filter(|_| ends.len() == 1));
        }
        reached.len() == lines.len()
            && degree(1) == 1
            && reached.iter().any(|&vertex| degree(vertex) > 2)
    }
    let tree = "9\n4 7\n1 5\n9 2\n5 3\n8 6\n3 9\n9 4\n2 8";
    assert!(
        shrunk(
            "N in 2..60\nN-1 lines: u in 1..N, v in 1..N",
            tree,
            has_deep_fork
        )
        .starts_with("4\n")
    );
}

#[test]
fn shrinking_keeps_a_tree_a_graph_and_a_sum() {
    let has_fork = |lines: &[Vec<i64>]| {
        (1..10).any(|vertex| {
            lines[1..]
                .iter()
                .filter(|edge| edge[..2].contains(&vertex))
                .count()
                > 2
        })
    };
    let tree = "N in 1..60\nN-1 lines: u in 1..N, v in 1..N\ntree (u, v)";
    assert!(shrunk(tree, "9\n4 7\n1 5\n9 2\n5 3\n8 6\n3 9\n9 4\n2 8", has_fork).starts_with("4\n"));

    let graph =
        "N in 1..9, M in 0..30\nM lines: u in 1..N, v in 1..N\nconnected (u, v)\nsimple (u, v)";
    let ring = "7 7\n1 5\n5 3\n3 7\n7 2\n2 6\n6 4\n4 1";
    assert!(shrunk(graph, ring, |lines| lines[0][1] >= lines[0][0]).starts_with("3 3\n"));

    let is_deep = |lines: &[Vec<i64>]| {
        lines[1]
            .iter()
            .any(|&parent| parent > 1 && lines[1][parent as usize - 2] > 1)
    };
    assert_eq!(
        shrunk(
            "N in 2..60\nN-1 of p in 1..index+1",
            "8\n1 1 1 3 2 1 5",
            is_deep
        ),
        "4\n1 2 3\n"
    );
    assert_eq!(
        shrunk("3 of A in 1..99\nsum of A = 100", "40 35 25", |lines| lines
            [0][1]
            > 6),
        "1 7 92\n"
    );
}

#[test]
fn a_query_a_test_and_a_turn_before_a_sentinel_can_go() {
    let has_77 = |lines: &[Vec<i64>]| lines.concat().contains(&77);
    let queries = "N in 1..9, Q in 1..9\nQ lines, one of:\n  1, i in 1..N, x in 0..99\n  2, l in 1..N, r in l..N";
    assert_eq!(
        shrunk(queries, "5 3\n2 1 5\n1 4 77\n2 2 3", has_77),
        "1 1\n1 1 77\n"
    );
    assert_eq!(
        shrunk(
            "1..9 lines: a in 0..99, b in 0..99\n0 0",
            "1 2\n5 77\n3 0\n0 0",
            has_77
        ),
        "0 77\n0 0\n"
    );
}

#[test]
fn a_fault_that_needs_a_large_input_has_its_size_bisected() {
    static RUNS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    let start = format!(
        "5000\n{}",
        (1..=5000)
            .map(|value| format!("{value} "))
            .collect::<String>()
    );
    let end = shrunk("N in 1..9999\nN of A in 0..9999", &start, |lines| {
        RUNS.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        lines[0][0] > 3210
    });
    assert_eq!(end, format!("3211\n{}\n", ["0"; 3211].join(" ")));
    assert!(RUNS.load(std::sync::atomic::Ordering::Relaxed) < 200);
}

#[test]
fn a_broken_input_is_blamed_at_its_place() {
    let blame = |description, input: &str| {
        parse(&*described(description).source, input)
            .err()
            .map(|illegal| illegal.to_string())
    };
    let grid = "N in 3..5\nN lines: N chars of A in \".#S\"\nborder of A = \"#\"\nA has 1 of \"S\"";
    let cases = [
        (
            grid,
            "3\n###\n#S.\n###",
            "3:3: the rule `border of A = \"#\"` is broken: found .",
        ),
        (
            grid,
            "4\n####\n#S.#\n#.S#\n####",
            "4:3: the rule `A has 1 of \"S\"` is broken: found 2 of S",
        ),
        (
            grid,
            "3\n###\n#S\n###",
            "3:3: A must have 3 characters, found 2",
        ),
        (
            grid,
            "3\n###\n#x#\n###",
            "3:2: A may hold only \".#S\", found `x`",
        ),
        (
            grid,
            "3\n###\n#S#\n###\n###",
            "5:1: the input is complete before this line, found `###`",
        ),
        (
            "2 lines: r in 1..3, c in 1..3\ndistinct (r, c)",
            "1 2\n1 2",
            "2:1: the rule `distinct (r, c)` is broken: found 1 2 again",
        ),
        (
            "2 lines: u in 1..3, v in 1..3\nu != v",
            "1 2\n3 3",
            "2:3: the rule `u != v` is broken: found 3 3",
        ),
        (
            "3 of X in 1..9\nincreasing X",
            "1 4 4",
            "1:5: the rule `increasing X` is broken: found 4 after 4",
        ),
        (
            "N in 3..9 step 2",
            "4",
            "1:1: N must go from 3 in steps of 2, found 4",
        ),
        (
            "N in 1..9\nN of A in 0..9",
            "3\n1 2",
            "2:4: the line ends before A (value 3 of 3)",
        ),
    ];
    for (description, input, message) in cases {
        assert_eq!(blame(description, input).as_deref(), Some(message));
    }
    assert_eq!(
        blame(grid, "예제 입력 1\r\n3\r\n###\r\n#S#\r\n###\r\noutput: 4"),
        None
    );
}

#[test]
fn a_mistake_in_the_file_is_blamed_at_its_line_and_column() {
    let deep = format!("N in 1..{}9{}", "(".repeat(50), ")".repeat(50));
    let nested: String = (0..20)
        .map(|depth| format!("{}1 times:\n", " ".repeat(depth)))
        .collect();
    let cases = [
        (
            "N in 1..9\nN of A in 0..M",
            "3:14: `M` has not been described yet",
        ),
        ("N in 9..1", "2:1: the range 9..1 is empty"),
        (
            "N in 1..99\n2^N of A in 0..1",
            "3:8: an expression here can overflow 64 bits",
        ),
        (
            "N in 1..10^5\nN lines: N of A in 0..1",
            "3:1: A can make an input larger than the limit of 64 MiB",
        ),
        (
            "3 of A in 0..9\nA of B in 0..1",
            "3:1: `A` is not a single number here",
        ),
        ("N 1..9", "2:3: expected `in`, found `1`"),
        ("N in 1..9 step 0", "2:16: expected a step of 1 or more"),
        (
            "2 of A in 0..9\nA has 3 of 1",
            "3:1: no input could be built",
        ),
        (
            "5 of A in 1..3\ndistinct A",
            "2:6: no input could be built: there are too few different values",
        ),
        (
            "1..3 lines: A in 0..9\nB in 0..9",
            "3:1: nothing can follow a range of lines",
        ),
        ("N in 1..1e5", "2:9: expected digits only"),
        ("N in 1..100,000", "2:12: write a number without commas"),
        (
            "1 <= N <= 100",
            "2:1: write a comparison as a field's bounds",
        ),
        ("3 lines 3 of A in 0..1", "2:9: expected `:`"),
        ("3 lines:\n  A in 0..1", "2:1: the fields go after `lines:`"),
        (
            "3 of A in 0..1\nA[3] = 0",
            "3:1: no input could be built: this rule names a cell or a count that does not exist",
        ),
        (&deep, "2:42: this expression is nested too deeply"),
        (&nested, "10:9: blocks are nested too deeply"),
    ];
    for (description, message) in cases {
        let error = Settings::parse(&format!("input = '''\n{description}\n'''"))
            .err()
            .unwrap()
            .to_string();
        assert!(error.starts_with(message), "{error}");
    }
    let error = |text| Settings::parse(text).err().unwrap().to_string();
    assert!(
        error("input = 'N in 1..2'\nrefrence = 'a.py'")
            .starts_with("2:1: unknown field `refrence`")
    );
    assert!(error("input = 'N in 1..?'").starts_with("1:18: expected a number or a name"));
    assert!(
        error("input = 'N in 1..2'\nname = '../x'")
            .starts_with("2:8: the name must be fit for a folder")
    );
}

#[test]
fn a_caret_stands_under_its_character_after_wide_ones_and_far_into_a_line() {
    let excerpt = |line: &str| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(
            folder.path().join("problem.toml"),
            format!("input = '''\n{line}\n'''"),
        )
        .unwrap();
        super::open(Some(folder.path()), &Default::default())
            .err()
            .unwrap()
            .to_string()
            .split_once('\n')
            .unwrap()
            .1
            .to_owned()
    };
    assert_eq!(excerpt("개수 in 1..?"), "  개수 in 1..?\n             ^");
    assert_eq!(
        excerpt(&format!("N in 1..{}?", " ".repeat(200))),
        format!("  …{0}?\n   {0}^", " ".repeat(70))
    );
}

#[test]
fn a_tolerance_is_absolute_or_relative() {
    let close = |expected, actual| {
        TokenRules::default()
            .within(Some(1e-3))
            .accepts(expected, actual)
    };
    assert!(
        TokenRules::default()
            .within(Some(1e-6))
            .accepts("0.257812", "0.257813")
    );
    assert!(close("0.5 x 2000", "0.5009 x 2001.9"));
    assert!(!close("0.5", "0.502") && !close("1", "NaN") && !close("1", "1 1") && !close("x", "y"));
}
