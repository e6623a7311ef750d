//! The solvers against the reference and the textbook C++, on the largest inputs. Prints Markdown.
//!
//! Each pass goes through many different inputs, so that no branch predictor learns one.

use std::fs::File;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use counterspell::{Blizzard, Choices, Firestorm, Problem};

fn row(values: impl Iterator<Item = usize>) -> String {
    values
        .map(|value| value.to_string())
        .collect::<Vec<_>>()
        .join(" ")
        + "\n"
}

fn full_blizzard(choices: &mut Choices) -> String {
    let (mut board, mut line, mut cell) = (vec![0; 49 * 49], Vec::new(), 49 * 49 / 2);
    for step in (0..)
        .flat_map(|leg| vec![[-1, 49, 1, -49][leg % 4]; leg / 2 + 1])
        .take(49 * 49 - 1)
    {
        let allowed: Vec<usize> = (1..=3)
            .filter(|&marble| !line.ends_with(&[marble; 3]))
            .collect();
        cell = usize::wrapping_add_signed(cell, step);
        board[cell] = choices.pick(&allowed);
        line.push(board[cell]);
    }
    let spells: String = (0..100)
        .map(|_| row([choices.within(1..=4), choices.within(1..=24)].into_iter()))
        .collect();
    format!(
        "49 100\n{}{spells}",
        board
            .chunks(49)
            .map(|cells| row(cells.iter().copied()))
            .collect::<String>()
    )
}

fn full_firestorm(choices: &mut Choices) -> String {
    let board: String = (0..64)
        .map(|_| row((0..64).map(|_| choices.within(0..=100))))
        .collect();
    format!(
        "6 1000\n{board}{}",
        row((0..1000).map(|_| choices.within(0..=6)))
    )
}

/// The best pass's microseconds an input.
fn time<C>(cases: &[C], answers: &str, solve: impl Fn(&C) -> String) -> f64 {
    let (started, mut passes) = (Instant::now(), Vec::new());
    while passes.len() < 3 || started.elapsed() < Duration::from_millis(700) {
        let pass = Instant::now();
        let given: String = cases.iter().map(|case| solve(black_box(case))).collect();
        passes.push(pass.elapsed().as_secs_f64() * 1e6 / cases.len() as f64);
        assert_eq!(given, answers);
    }
    passes.into_iter().fold(f64::MAX, f64::min)
}

/// The median microseconds of a whole process, from its start to its end.
fn time_process(command: &mut Command, input: Option<&Path>, answers: &str) -> f64 {
    let mut times: Vec<f64> = (0..41)
        .map(|_| {
            if let Some(path) = input {
                command.stdin(File::open(path).expect("it was just written"));
            }
            let started = Instant::now();
            let output = command.output().expect("it is built");
            let micros = started.elapsed().as_secs_f64() * 1e6;
            assert_eq!(output.stdout, answers.as_bytes());
            micros
        })
        .collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// `solve` beside the C++ as whole processes, which also start, read and write.
fn compare_commands(problem: &str, inputs: &[String], answers: &[String]) -> Option<()> {
    let (tool, folder) = (
        option_env!("CARGO_BIN_EXE_counterspell")?,
        tempfile::tempdir().ok()?,
    );
    let (source, textbook) = (
        format!(
            "{}/examples/{problem}/right.cpp",
            env!("CARGO_MANIFEST_DIR")
        ),
        folder.path().join("textbook"),
    );
    Command::new("g++")
        .args(["-O2", &source, "-o"])
        .arg(&textbook)
        .status()
        .ok()?;
    let mut files = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        files.push(folder.path().join(index.to_string()));
        std::fs::write(&files[index], input).ok()?;
    }
    let solve = |count: usize| {
        time_process(
            Command::new(tool)
                .args(["solve", problem])
                .args(&files[..count]),
            None,
            &answers[..count].concat(),
        ) / count as f64
    };
    let cpp = time_process(&mut Command::new(textbook), Some(&files[0]), &answers[0]);
    let rows = [
        ("textbook C++".to_owned(), cpp),
        ("`solve`, one input".to_owned(), solve(1)),
        (
            format!("`solve`, {} inputs, for each", files.len()),
            solve(files.len()),
        ),
        (
            "`true`, which does nothing".to_owned(),
            time_process(&mut Command::new("true"), None, ""),
        ),
    ];
    println!("\n| As a process | µs | Against the C++ |\n|---|--:|--:|");
    for (name, micros) in rows {
        println!("| {name} | {micros:.0} | {:.1}x |", cpp / micros);
    }
    Some(())
}

/// `None` if there is no C++ compiler.
fn time_cpp(problem: &str, inputs: &str, answers: &str) -> Option<f64> {
    let folder = tempfile::tempdir().ok()?;
    let (program, file) = (folder.path().join("timed"), folder.path().join("inputs"));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baseline/timed.cpp");
    Command::new("g++")
        .args([
            "-O2",
            "-std=c++17",
            &format!("-D{}", problem.to_uppercase()),
            "-o",
        ])
        .args([&program, &source])
        .status()
        .ok()?;
    std::fs::write(&file, inputs).ok()?;
    let output = String::from_utf8(Command::new(program).arg(file).output().ok()?.stdout).ok()?;
    output
        .strip_prefix(answers)
        .expect("the C++ gives the reference's answers")
        .trim()
        .parse()
        .ok()
}

fn compare<P: Problem>(problem: &P, workload: &str, inputs: &[String]) {
    let cases: Vec<P::Case> = inputs
        .iter()
        .map(|input| counterspell::read(problem, input).expect("a legal input"))
        .collect();
    let reference = |case: &P::Case| problem.answer(case).expect("the reference answers");
    let each_answer: Vec<String> = cases.iter().map(reference).collect();
    let answers = each_answer.concat();
    let (cpp, naive) = (
        time_cpp(problem.name(), &inputs.concat(), &answers),
        time(&cases, &answers, reference),
    );
    let mut rows: Vec<(String, f64)> = cpp
        .map(|micros| ("textbook C++".to_owned(), micros))
        .into_iter()
        .collect();
    rows.push(("reference".to_owned(), naive));
    let solvers = problem.solvers();
    rows.extend(solvers.iter().map(|solver| {
        (
            solver.name().to_owned(),
            time(&cases, &answers, |case| solver.answer(case)),
        )
    }));
    rows.extend(solvers.last().map(|tuned| {
        (
            "tuned, portable path".to_owned(),
            time(&cases, &answers, |case| tuned.answer_portably(case)),
        )
    }));
    println!("\n| {workload} | µs | Against the reference | Against the C++ |\n|---|--:|--:|--:|");
    for (name, micros) in rows {
        println!(
            "| {name} | {micros:.0} | {:.1}x | {} |",
            naive / micros,
            cpp.map_or("no g++".to_owned(), |cpp| format!("{:.1}x", cpp / micros))
        );
    }
    compare_commands(problem.name(), inputs, &each_answer);
}

fn main() {
    let choices = &mut Choices::seeded(1);
    let mut inputs = |count, make: &dyn Fn(&mut Choices) -> String| {
        (0..count).map(|_| make(choices)).collect::<Vec<_>>()
    };
    compare(
        &Blizzard,
        "Blizzard, N = 49, M = 100, full random board",
        &inputs(200, &full_blizzard),
    );
    compare(
        &Firestorm,
        "Firestorm, N = 6, Q = 1000, amounts 0..100",
        &inputs(32, &full_firestorm),
    );
}
