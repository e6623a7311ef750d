//! How a hunt spends its time on `benches/problems`, and how soon it answers. Needs g++ and Python. Prints Markdown.
//!
//! An argument keeps only the tables whose names hold it: `shares`, `sooner` or `generators`.

#[path = "common/programs.rs"]
mod programs;
#[path = "common/table.rs"]
mod table;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use programs::{kind_of, listing};
use serde_json::Value;
use table::{median, print_row};
use tempfile::TempDir;

const TOOL: &str = env!("CARGO_BIN_EXE_counterspell");
const BENCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches");
/// So many easy faults are timed, and so many generators.
const FEW: usize = 5;

/// A scratch folder with a build cache of its own.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().expect("a scratch folder"))
    }

    /// Standard output, and the seconds that it took.
    fn run(&self, words: &[&str]) -> (Vec<u8>, f64) {
        let mut command = Command::new(words[0]);
        // The system's own Python, as a version manager's shim would slow the baseline unfairly.
        let path = format!("/usr/bin:{}", std::env::var("PATH").unwrap_or_default());
        command
            .args(&words[1..])
            .current_dir(&self.0)
            .env("PATH", path);
        command.env("COUNTERSPELL_CACHE", self.0.path().join("cache"));
        let started = Instant::now();
        let output = command.output().expect("it is installed");
        (output.stdout, started.elapsed().as_secs_f64())
    }

    fn hunt(&self, words: &[&str]) -> (Value, f64) {
        let (output, seconds) = self.run(
            &[
                &[TOOL, "hunt", "--no-corpus", "--seed", "1", "--json"],
                words,
            ]
            .concat(),
        );
        (
            serde_json::from_slice(&output).expect("one report"),
            seconds,
        )
    }

    fn cases(&self, words: &[&str]) -> f64 {
        let report = self.hunt(&[words, &["--jobs", "1"]].concat()).0;
        assert_eq!(report["status"], "agreed", "{words:?}");
        report["cases"].as_f64().unwrap_or(0.0)
    }

    /// A precompiled header is made after the hunt that asks for it, and must not slow the next measurement.
    fn settle(&self) {
        let is_busy = |path: &PathBuf| {
            path.extension().is_some_and(|own| own == "lock")
                && fs::File::open(path).is_ok_and(|file| file.try_lock().is_err())
        };
        while listing(&self.0.path().join("cache")).iter().any(is_busy) {
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Makes every build of a program, so that the hunts after this have the same time for cases.
    fn warm_up(&self, words: &[&str]) {
        self.hunt(&[words, &["--small", "--cases", "700"]].concat());
        self.settle();
    }
}

#[derive(Clone)]
struct Problem {
    name: String,
    folder: String,
    reference: String,
    generator: String,
    /// Whether `diff` can judge it.
    is_plain: bool,
}

fn problems() -> Vec<Problem> {
    let problem = |path: PathBuf| {
        let (name, folder) = (
            path.file_name().unwrap_or_default().display().to_string(),
            path.display().to_string(),
        );
        let settings = fs::read_to_string(path.join("problem.toml")).expect("it is text");
        Problem {
            reference: format!("{folder}/reference.cpp"),
            generator: format!("{BENCHES}/baseline/generators/{name}.py"),
            is_plain: !settings.contains("checker") && !settings.contains("tolerance"),
            name,
            folder,
        }
    };
    listing(&Path::new(BENCHES).join("problems"))
        .into_iter()
        .map(problem)
        .collect()
}

fn heading(name: &str, columns: &[&str]) {
    println!();
    print_row(columns.len(), name, |column| columns[column].to_owned());
    print_row(columns.len(), "---", |_| "--:".to_owned());
}

/// Prints a row for each problem, with the cases of two hunts and their ratio.
fn compare<'p>(
    problems: impl Iterator<Item = &'p Problem>,
    hunts: impl Fn(&'p Problem) -> [Vec<&'p str>; 2],
) {
    let (desk, mut ratios) = (Desk::new(), Vec::new());
    for problem in problems {
        let [one, other] = hunts(problem).map(|words| {
            desk.warm_up(
                &words
                    .iter()
                    .copied()
                    .filter(|&word| word != "--small")
                    .collect::<Vec<_>>(),
            );
            desk.cases(&[&words[..], &["--time", "6"]].concat())
        });
        ratios.push(one / other);
        print_row(3, &problem.name, |column| {
            format!(
                "{:.*}",
                [0, 0, 2][column],
                [one, other, one / other][column]
            )
        });
    }
    let least = ratios.iter().copied().fold(f64::MAX, f64::min);
    println!(
        "\nThe median ratio is {:.2}, and the least {least:.2}.",
        median(ratios.into_iter())
    );
}

fn sooner(problems: &[Problem]) {
    heading(
        "Seconds to an easy fault",
        &[
            "Shell loop",
            "Empty cache",
            "Ratio",
            "`g++ -O2`",
            "After an edit",
            "Ratio",
        ],
    );
    let is_easy = |path: &PathBuf| {
        kind_of(path) == "small" && path.extension().is_some_and(|own| own == "cpp")
    };
    let mut ratios = Vec::new();
    for problem in problems.iter().filter(|own| own.is_plain) {
        let Some(wrong) = listing(&Path::new(&problem.folder).join("wrong"))
            .into_iter()
            .find(is_easy)
        else {
            continue;
        };
        let desk = Desk::new();
        // Most contest programs start like this.
        let save = |name: &str, path: &Path, ending: &str| {
            let source = fs::read_to_string(path).expect("it is text");
            let text = format!("#include <bits/stdc++.h>\n{source}{ending}");
            fs::write(desk.0.path().join(name), text).expect("it is written");
        };
        save("a.cpp", &wrong, "");
        save("b.cpp", problem.reference.as_ref(), "");
        let compile = |source, name| desk.run(&["g++", "-O2", "-w", "-o", name, source]).1;
        let (one_compile, script) = (
            compile("a.cpp", "wrong"),
            format!("{BENCHES}/baseline/stress.sh"),
        );
        let other_compile = compile("b.cpp", "right");
        let looping = desk
            .run(&[
                "timeout",
                "2",
                "sh",
                &script,
                &problem.generator,
                "./right",
                "./wrong",
            ])
            .1;
        // A fault is easy if the loop finds it at once.
        if looping > 1.9 {
            continue;
        }
        let hunt = || {
            let (report, seconds) = desk.hunt(&[&problem.folder, "a.cpp", "--reference", "b.cpp"]);
            assert_eq!(report["status"], "counterexample");
            desk.settle();
            seconds
        };
        let (by_loop, cold) = (one_compile + other_compile + looping, hunt());
        save("a.cpp", &wrong, "// An edit.\n");
        let edited = hunt();
        let cells = [
            by_loop,
            cold,
            cold / by_loop,
            one_compile,
            edited,
            edited / one_compile,
        ];
        print_row(cells.len(), &problem.name, |column| {
            format!("{:.2}", cells[column])
        });
        ratios.push([cells[2], cells[5]]);
        if ratios.len() == FEW {
            break;
        }
    }
    let [cold, edited] = [0, 1].map(|column| median(ratios.iter().map(|own| own[column])));
    println!("\nThe median ratios are {cold:.2} and {edited:.2}.");
}

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|part| name.contains(part));
    let problems = problems();
    if is_wanted("shares") {
        heading("Cases in 6 s", &["By default", "With `--small`", "Ratio"]);
        compare(problems.iter(), |own| {
            [
                vec![&own.folder, &own.reference],
                vec![&own.folder, &own.reference, "--small"],
            ]
        });
    }
    if is_wanted("sooner") {
        sooner(&problems);
    }
    if is_wanted("generators") {
        heading(
            "Small cases in 6 s",
            &["Through a generator", "Through the description", "Ratio"],
        );
        let in_cpp = Problem {
            name: format!("{}, in C++", problems[0].name),
            generator: problems[0].generator.replace(".py", ".cpp"),
            ..problems[0].clone()
        };
        let in_python = problems.iter().filter(|own| own.is_plain).take(FEW);
        compare([&in_cpp].into_iter().chain(in_python), |own| {
            [
                vec![
                    &own.reference,
                    "--reference",
                    &own.reference,
                    "--generator",
                    &own.generator,
                    "--small",
                ],
                vec![&own.folder, &own.reference, "--small"],
            ]
        });
    }
}
