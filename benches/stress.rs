//! counterspell beside the shell loop and `oj`, on the wrong programs of `benches/problems`. Prints Markdown.
//!
//! All three get one core, 10 s of search and the ordinary generator in `benches/baseline/generators`. Times include
//! compiling the wrong program. Those that are only too slow are left out. Needs g++, Python, `timeout` and `oj`.

#[path = "common/programs.rs"]
mod programs;
#[path = "common/table.rs"]
mod table;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use programs::{kind_of, listing};
use serde_json::Value;
use table::{median, print_row};
use tempfile::TempDir;

const TOOL: &str = env!("CARGO_BIN_EXE_counterspell");
const BENCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches");
const SECONDS: &str = "10";
const WAYS: [&str; 4] = [
    "Shell loop",
    "`oj`",
    "counterspell, generator",
    "counterspell, description",
];

/// The exit status and standard output of a command in `folder`.
fn run(folder: &Path, words: &[&str]) -> (Option<i32>, String) {
    let mut command = Command::new(words[0]);
    // The system's own Python, as a version manager's shim would slow the baselines unfairly.
    let path = format!("/usr/bin:{}", std::env::var("PATH").unwrap_or_default());
    command
        .args(&words[1..])
        .current_dir(folder)
        .env("PATH", path);
    let output = command.output().expect("it is installed");
    (
        output.status.code(),
        String::from_utf8_lossy(&output.stdout).into_owned(),
    )
}

/// The command line that runs `source`, after compiling it if need be.
fn runnable(folder: &Path, source: &str, name: &str) -> String {
    if source.ends_with(".py") {
        return format!("python3 {source}");
    }
    assert_eq!(
        run(folder, &["g++", "-O2", "-w", "-o", name, source]).0,
        Some(0)
    );
    format!("./{name}")
}

struct Work<'a> {
    folder: &'a Path,
    problem: &'a str,
    generator: &'a str,
    reference: &'a str,
    /// The reference's command line.
    answering: &'a str,
}

impl Work<'_> {
    fn by_the_loop(&self, program: &str) -> Option<String> {
        let (script, subject) = (
            format!("{BENCHES}/baseline/stress.sh"),
            runnable(self.folder, program, "wrong"),
        );
        let (status, _) = run(
            self.folder,
            &[
                "timeout",
                SECONDS,
                "sh",
                &script,
                self.generator,
                self.answering,
                &subject,
            ],
        );
        (status == Some(1)).then(|| std::fs::read_to_string(self.folder.join("input")).ok())?
    }

    fn by_oj(&self, program: &str) -> Option<String> {
        let (generator, subject) = (
            format!("python3 {}", self.generator),
            runnable(self.folder, program, "wrong"),
        );
        let tests = self.folder.join("test");
        let _ = std::fs::remove_dir_all(&tests);
        let words = [
            "timeout",
            SECONDS,
            "oj",
            "generate-input",
            &generator,
            "--command",
            self.answering,
            "--hack",
            &subject,
            "--tle",
            "2",
        ];
        let (status, _) = run(self.folder, &words);
        assert_ne!(status, Some(127), "oj is not installed");
        std::fs::read_to_string(tests.join("hack-000.in")).ok()
    }

    /// Each way has a build cache of its own, so that it does not find the other's builds.
    fn by_a_hunt(&self, way: usize, words: &[&str]) -> Option<String> {
        let cache = format!("COUNTERSPELL_CACHE={}/cache-{way}", self.folder.display());
        let flags = [
            "--no-corpus",
            "--seed",
            "1",
            "--jobs",
            "1",
            "--time",
            SECONDS,
            "--json",
        ];
        let (_, output) = run(
            self.folder,
            &[&["env", &cache, TOOL, "hunt"], words, &flags].concat(),
        );
        let report: Value = serde_json::from_str(&output).expect("one report");
        Some(report["counterexample"]["input"].as_str()?.to_owned())
    }

    /// The bytes of the counterexample, and the seconds to it.
    fn measure(&self, way: usize, program: &str) -> Option<(f64, f64)> {
        let started = Instant::now();
        let input = match way {
            0 => self.by_the_loop(program),
            1 => self.by_oj(program),
            2 => self.by_a_hunt(
                way,
                &[
                    program,
                    "--reference",
                    self.reference,
                    "--generator",
                    self.generator,
                ],
            ),
            _ => self.by_a_hunt(way, &[self.problem, program]),
        };
        Some((input?.len() as f64, started.elapsed().as_secs_f64()))
    }
}

fn row(name: &str, cell: impl Fn(usize) -> String) {
    print_row(WAYS.len(), name, cell);
}

fn main() {
    let text = |path: &Path| std::fs::read_to_string(path).expect("it is text");
    let spelled = |path: &Path| path.display().to_string();
    row("Bytes, seconds", |way| WAYS[way].to_owned());
    row("---", |_| "--:".to_owned());
    let mut all = Vec::new();
    for problem in listing(&Path::new(BENCHES).join("problems")) {
        let settings: toml::Table = text(&problem.join("problem.toml"))
            .parse()
            .expect("it is TOML");
        // `diff` cannot judge these.
        if settings.contains_key("checker") || settings.contains_key("tolerance") {
            continue;
        }
        let name = problem
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string();
        let reference = spelled(&problem.join(settings["reference"].as_str().unwrap_or_default()));
        let folder = TempDir::new().expect("a scratch folder");
        let work = Work {
            folder: folder.path(),
            problem: &spelled(&problem),
            generator: &format!("{BENCHES}/baseline/generators/{name}.py"),
            reference: &reference,
            answering: &runnable(folder.path(), &reference, "right"),
        };
        // The reference is compiled beforehand for every tool.
        for way in [2, 3] {
            work.by_a_hunt(way, &[work.problem, &reference, "--cases", "1"]);
        }
        for program in listing(&problem.join("wrong")) {
            if kind_of(&program) == "slow" {
                continue;
            }
            let results: Vec<_> = (0..WAYS.len())
                .map(|way| work.measure(way, &spelled(&program)))
                .collect();
            let cell = |way: usize| {
                results[way].map_or("missed".to_owned(), |(bytes, seconds)| {
                    format!("{bytes}, {seconds:.1}")
                })
            };
            row(
                &format!(
                    "{name}/{}",
                    program.file_name().unwrap_or_default().display()
                ),
                cell,
            );
            all.push(results);
        }
    }
    row(&format!("Found, of {}", all.len()), |way| {
        all.iter()
            .filter_map(|results| results[way])
            .count()
            .to_string()
    });
    all.retain(|results| results.iter().all(Option::is_some));
    let of_way = |way: usize| all.iter().filter_map(move |results| results[way]);
    row(
        &format!("Median bytes, of the {} that all find", all.len()),
        |way| median(of_way(way).map(|found| found.0)).to_string(),
    );
    row("Median seconds, of those", |way| {
        format!("{:.1}", median(of_way(way).map(|found| found.1)))
    });
}
