//! The whole tool beside the usual shell loop and `oj`. Needs g++, Python, Node.js and a JDK. Prints Markdown.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const TOOL: &str = env!("CARGO_BIN_EXE_counterspell");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

type Words<'a> = &'a [&'a str];

struct Bench {
    folder: TempDir,
    python: String,
}

impl Bench {
    /// Standard output, and the seconds that it took.
    fn run(&self, words: &[&str]) -> (String, f64) {
        let started = Instant::now();
        let output = Command::new(words[0])
            .args(&words[1..])
            .current_dir(&self.folder)
            .output()
            .expect("it is installed");
        assert!(
            matches!(output.status.code(), Some(0 | 1)),
            "{words:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        (
            String::from_utf8_lossy(&output.stdout).trim().to_owned(),
            started.elapsed().as_secs_f64(),
        )
    }

    fn hunt(&self, rest: &[&str]) -> (Value, f64) {
        let (output, seconds) = self.run(&[&[TOOL, "hunt", "blizzard", "--json"], rest].concat());
        (serde_json::from_str(&output).expect("one report"), seconds)
    }

    /// Cases a second.
    fn rate(&self, jobs: &str, subject: &[&str]) -> f64 {
        let report = self
            .hunt(
                &[
                    &["--seed", "1", "--no-corpus", "--time", "5", "--jobs", jobs],
                    subject,
                ]
                .concat(),
            )
            .0;
        assert_eq!(report["status"], "agreed");
        report["cases"].as_f64().unwrap_or(0.0) / report["seconds"].as_f64().unwrap_or(0.0)
    }

    fn loop_rate(&self, subject: &[&str]) -> f64 {
        let (script, generator) = (
            format!("{ROOT}/benches/baseline/loop.sh"),
            format!("{ROOT}/benches/baseline/generate.py"),
        );
        let (differences, seconds) = self.run(
            &[
                &["sh", &script, "60", &self.python, &generator, "./textbook"],
                subject,
            ]
            .concat(),
        );
        assert_eq!(differences, "");
        60.0 / seconds
    }

    /// It runs until it finds a difference, so it is timed between two of its own messages, and then ended.
    fn oj_rate(&self, subject: &[&str]) -> Option<f64> {
        let generator = format!("{} {ROOT}/benches/baseline/generate.py", self.python);
        let mut oj = Command::new("oj");
        oj.args([
            "generate-input",
            &generator,
            "--command",
            "./textbook",
            "--hack",
            &subject.join(" "),
        ])
        .env("PYTHONUNBUFFERED", "1");
        let mut oj = oj
            .current_dir(&self.folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        let lines = BufReader::new(oj.stdout.take()?)
            .lines()
            .map_while(Result::ok);
        let times: Vec<Instant> = lines
            .filter(|line| line.contains("generate input"))
            .map(|_| Instant::now())
            .take(61)
            .collect();
        let _ = (oj.kill(), oj.wait());
        Some(60.0 / times.get(60)?.duration_since(times[0]).as_secs_f64())
    }

    /// Seconds, and peak megabytes as Linux reports them.
    fn cost(&self, rest: &[&str]) -> (f64, f64) {
        let mut hunt = Command::new(TOOL);
        hunt.args(["hunt", "blizzard", "--seed", "1", "--jobs", "1"])
            .args(rest)
            .current_dir(&self.folder)
            .stdout(Stdio::null());
        let (started, mut hunt, mut peak) =
            (Instant::now(), hunt.spawn().expect("it is built"), 0.0);
        while matches!(hunt.try_wait(), Ok(None)) {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", hunt.id())).unwrap_or_default();
            let kilobytes = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?
                    .trim_end_matches("kB")
                    .trim()
                    .parse()
                    .ok()
            });
            peak = kilobytes.unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(2));
        }
        let _ = hunt.wait();
        (started.elapsed().as_secs_f64(), peak / 1024.0)
    }

    fn fill_corpus(&self, name: &str, count: usize) {
        let folder = format!("{name}-inputs");
        self.run(&[
            TOOL,
            "gen",
            "blizzard",
            "--scale",
            "small",
            "--seed",
            "1",
            "--count",
            &count.to_string(),
            "--out",
            &folder,
        ]);
        let files: Vec<String> = (1..=count)
            .map(|number| format!("{folder}/{number}.in"))
            .collect();
        self.run(
            &[TOOL, "corpus", "add", "blizzard", "--corpus", name]
                .into_iter()
                .chain(files.iter().map(String::as_str))
                .collect::<Vec<_>>(),
        );
    }
}

fn main() {
    let example = |name| format!("{ROOT}/examples/blizzard/{name}");
    let (cpp, script, java, eager) = (
        example("right.cpp"),
        example("right.py"),
        example("Right.java"),
        example("wrong/eager_stack.cpp"),
    );
    // The system's own, as a version manager's shim would slow the baselines unfairly.
    let python = if Path::new("/usr/bin/python3").exists() {
        "/usr/bin/python3"
    } else {
        "python3"
    }
    .to_owned();
    let bench = Bench {
        folder: TempDir::new().expect("a scratch folder"),
        python,
    };
    bench.run(&["g++", "-O2", "-o", "textbook", &cpp]);
    let (node, rust) = (example("right.js"), example("right.rs"));
    bench.run(&["rustc", "-O", "-o", "in-rust", &rust]);
    bench.run(&["javac", "-d", ".", &java]);

    println!(
        "| Cases a second, one job | All sizes | Small inputs | Against a fresh process | Against the shell loop | Against `oj` |\n|---|--:|--:|--:|--:|--:|"
    );
    let subjects: [(&str, Words, Words, Words); 6] = [
        (
            "C++, sanitizers off",
            &[&cpp, "--no-sanitize"],
            &["./textbook"],
            &["./textbook"],
        ),
        ("C++, default", &[&cpp], &["./textbook"], &["./textbook"]),
        (
            "Python",
            &[&script, "--compiler", &bench.python],
            &[&script, "--compiler", &bench.python, "--cold"],
            &[&bench.python, &script],
        ),
        ("Java", &[&java], &[&java, "--cold"], &["java", "Right"]),
        ("Node.js", &[&node], &[&node, "--cold"], &["node", &node]),
        ("Rust", &[&rust], &["./in-rust"], &["./in-rust"]),
    ];
    let mut loop_rates = Vec::new();
    for (name, warm, fresh, direct) in subjects {
        let small = |subject: &[&str]| bench.rate("1", &[subject, &["--small"]].concat());
        let (mixed, rate, by_loop) = (bench.rate("1", warm), small(warm), bench.loop_rate(direct));
        let against = |other: f64| format!("{:.1}x ({other:.0})", rate / other);
        println!(
            "| {name} | {mixed:.0} | {rate:.0} | {} | {} | {} |",
            against(small(fresh)),
            against(by_loop),
            bench.oj_rate(direct).map_or("no oj".to_owned(), against)
        );
        loop_rates.push(by_loop);
    }

    println!("\n| Two jobs against one, small inputs | Ratio |\n|---|--:|");
    for (name, subject) in [
        ("In process", &["--solver", "tuned"][..]),
        (subjects[0].0, subjects[0].1),
        (subjects[2].0, subjects[2].1),
    ] {
        let small = |jobs| bench.rate(jobs, &[subject, &["--small"]].concat());
        println!("| {name} | {:.2}x |", small("2") / small("1"));
    }

    let mut times: Vec<f64> = (0..10)
        .map(|seed| {
            bench
                .hunt(&[&eager, "--no-corpus", "--seed", &seed.to_string()])
                .1
        })
        .skip(1)
        .collect();
    times.sort_by(f64::total_cmp);
    let (median, thousand) = (times[times.len() / 2], 1000.0 / loop_rates[0]);
    println!(
        "\nCommand to shrunk eager stack, median of 9 seeds: {median:.2} s, 1/{:.0} of the shell loop's {thousand:.1} s for 1,000 cases.",
        thousand / median
    );
    let first_case = bench.hunt(&[&cpp, "--no-corpus", "--cases", "1"]).1;
    println!("Command to first case done: {first_case:.2} s.");

    bench.fill_corpus("small", 1000);
    bench.fill_corpus("large", 10_000);
    println!("\n| Ten times as much | Time | Peak MB |\n|---|--:|--:|");
    let growths: [(&str, &[&str], &str, [&str; 2]); 3] = [
        (
            "100,000 to 1,000,000 cases, in process",
            &["--solver", "tuned", "--no-corpus"],
            "--cases",
            ["100000", "1000000"],
        ),
        (
            "3,000 to 30,000 cases, C++",
            &[&cpp, "--no-sanitize", "--no-corpus"],
            "--cases",
            ["3000", "30000"],
        ),
        (
            "1,000 to 10,000 corpus entries",
            &["--solver", "tuned", "--cases", "1"],
            "--corpus",
            ["small", "large"],
        ),
    ];
    for (name, subject, flag, amounts) in growths {
        let [less, more] = amounts.map(|amount| bench.cost(&[subject, &[flag, amount]].concat()));
        println!(
            "| {name} | {:.1}x | {:.0} to {:.0} |",
            more.0 / less.0,
            less.1,
            more.1
        );
    }
}
