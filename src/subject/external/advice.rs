//! Plain words for failures that are not about the algorithm at all.

use crate::model::message::quote;
use crate::model::{Verdict, same_tokens};
use crate::program::{Program, Run};

pub fn advise(program: &Program, input: &str, run: &Run, expected: Option<&str>) -> Option<String> {
    let place = |line: Option<(usize, &str)>| {
        Some(format!(
            "{}:{}: {}",
            program.file.as_ref()?,
            line?.0,
            quote(line?.1.trim())
        ))
    };
    let finished = run.failure().is_none();
    if !run.read_input && !input.is_empty() {
        // A program that crashes for another reason may not have come to that line yet.
        let has_other_cause =
            run.crashed() && !run.stderr.trim().is_empty() && !run.misses_a_file();
        if !has_other_cause && let Some(line) = place(local_file_line(program.code())) {
            return Some(format!(
                "it reads a local file in place of standard input, and most judges have no such file. Remove {line}. If the problem names its files, give --input-file and --output-file"
            ));
        }
        if finished && !run.lost_a_thread() {
            return Some(
                "it never reads its standard input, which is where a judge puts each test"
                    .to_owned(),
            );
        }
    }
    if run.overflowed_its_stack() && (run.crashed() || run.lost_a_thread()) {
        let own_limit = code_lines(program.code())
            .filter(|(_, line)| line.contains("setrecursionlimit"))
            .last();
        return Some(match place(own_limit) {
            Some(line) => format!(
                "it recurses deeper than the limit that it sets at {line}. Every open call counts against that, so leave room to spare, or use a loop"
            ),
            None => "it recurses deeper than its language allows. Check that the recursion ends; if it does, raise the limit, or use a loop".to_owned(),
        });
    }
    let expected = expected.filter(|expected| !expected.trim().is_empty())?;
    if run.failure() == Some(Verdict::RuntimeError) && same_tokens(expected, &run.stdout) {
        return Some(
            "it prints the right answer and fails afterwards; a judge counts that as a runtime error".to_owned(),
        );
    }
    if !finished {
        return None;
    }
    let redirects = |(_, line): &(usize, &str)| {
        line.contains("open(") && line.contains("stdout") && line.contains(".txt")
    };
    if run.stdout.is_empty()
        && let Some(line) = place(code_lines(program.code()).find(redirects))
    {
        return Some(format!(
            "it writes to a local file in place of standard output. Remove {line}"
        ));
    }
    let (number, extra) =
        extra_line(expected, &run.stdout).or_else(|| prompt(expected, &run.stdout))?;
    let printed_by = place(printing_line(program.code(), extra))
        .map(|line| format!(", probably from {line}"))
        .unwrap_or_default();
    Some(format!(
        "the right answer is there, among what looks like debug output: output line {number} has {}{printed_by}. \
         Remove it, or print it to standard error",
        quote(extra)
    ))
}

/// `source` has no comments. A macro's definition does nothing by itself.
fn code_lines(source: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(source.lines())
        .filter(|(_, line)| !line.trim_start().starts_with('#'))
}

pub fn local_file_line(source: &str) -> Option<(usize, &str)> {
    // `is_open(` and `popen(` only end like an opener.
    let calls = |line: &str, opener: &str| {
        let starts_a_word =
            |(start, _)| !line[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        line.match_indices(opener).any(starts_a_word)
    };
    const OPENERS: [&str; 12] = [
        "open(",
        "open (",
        "fopen(",
        "fopen (",
        "freopen(",
        "freopen (",
        "setIn(",
        "FileInputStream(",
        "FileReader(",
        "new File(",
        "readFileSync(",
        "ifstream ",
    ];
    const STANDARD: [&str; 9] = [
        "/dev/stdin",
        "(0",
        "FileDescriptor.in",
        "stdin.fd",
        "fileno()",
        "stdout",
        "\"w\"",
        "\"a\"",
        "'w'",
    ];
    code_lines(source).find(|(_, line)| {
        OPENERS.iter().any(|opener| calls(line, opener))
            && !STANDARD.iter().any(|stream| line.contains(stream))
    })
}

/// The first line that is not part of the answer, if the answer's lines are all there, in order.
fn extra_line<'a>(expected: &str, actual: &'a str) -> Option<(usize, &'a str)> {
    // From the end, since debug output comes before the answer more often than after it.
    let mut wanted = expected
        .lines()
        .rev()
        .filter(|line| !line.trim().is_empty())
        .peekable();
    let lines: Vec<(usize, &str)> = (1..)
        .zip(actual.lines())
        .filter(|(_, line)| !line.trim().is_empty())
        .collect();
    let mut first_extra = None;
    for &(number, line) in lines.iter().rev() {
        if wanted.next_if(|answer| same_tokens(answer, line)).is_none() {
            first_extra = Some((number, line));
        }
    }
    if wanted.next().is_none() {
        first_extra
    } else {
        None
    }
}

/// Words before a right answer, on its own first line.
fn prompt<'a>(expected: &str, actual: &'a str) -> Option<(usize, &'a str)> {
    let before = actual.trim_end().strip_suffix(expected.trim())?;
    let is_numeric = !expected.contains(char::is_alphabetic);
    (is_numeric
        && before.contains(char::is_alphabetic)
        && !before.ends_with(|c: char| c.is_numeric() || c == '-'))
    .then(|| (1, before.lines().next().unwrap_or_default()))
}

/// The source line that holds the first word of `printed` in a string.
fn printing_line<'a>(source: &'a str, printed: &str) -> Option<(usize, &'a str)> {
    let word = printed
        .split(|c: char| c.is_whitespace() || c.is_numeric())
        .find(|word| word.chars().count() >= 2)?;
    code_lines(source).find(|(_, line)| {
        line.split(['"', '\'', '`'])
            .skip(1)
            .step_by(2)
            .any(|literal| literal.contains(word))
    })
}

#[test]
fn only_a_call_that_opens_a_file_is_named() {
    let source = "def is_open(x): pass\nf = freopen(\"in.txt\", \"r\", stdin)";
    assert_eq!(local_file_line(source).map(|(number, _)| number), Some(2));
}
