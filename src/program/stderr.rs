//! What compilers, runtimes and sanitizers mean by what they print when something goes wrong.

use crate::model::message::clip;

fn says_any(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.contains(sign))
}

pub fn ran_out_of_memory(text: &str) -> bool {
    says_any(
        text,
        &[
            "std::bad_alloc",
            "\nMemoryError",
            "OutOfMemoryError",
            "heap out of memory",
            "memory allocation of",
        ],
    )
}

pub fn lost_a_thread(text: &str) -> bool {
    says_any(
        text,
        &[
            "Exception in thread ",
            "Exception ignored in thread",
            "Unhandled exception in thread",
        ],
    ) || text
        .lines()
        .any(|line| line.starts_with("thread '") && line.contains(" panicked at "))
}

pub fn misses_a_file(text: &str) -> bool {
    says_any(
        &text.to_lowercase(),
        &["no such file", "unable to access jarfile", "enoent"],
    )
}

/// A runtime that the system does not give what it needs to start.
const STARVED_RUNTIME: [&str; 8] = [
    "error while loading shared libraries",
    "Error occurred during initialization of VM",
    "insufficient memory for the Java Runtime",
    "Could not create the Java Virtual Machine",
    "unable to create native thread",
    "Fatal Python error: init",
    "Failed to reserve virtual memory",
    "failed to map segment from shared object",
];

/// The line which says that the set-up lacks something, whatever the input. No program is to blame for that.
pub fn missing_from_set_up(text: &str) -> Option<&str> {
    const MISSING: [&str; 12] = [
        "ModuleNotFoundError",
        "ImportError",
        "can't open file",
        "Could not find or load main class",
        "Main method not found",
        "Main method is not static",
        "Main method must return",
        "ClassNotFoundException",
        "UnsupportedClassVersionError",
        "Cannot find module",
        "ERR_MODULE_NOT_FOUND",
        "cannot load such file",
    ];
    // A traceback quotes source lines indented, and those may name an error without raising it.
    let mut lines = text
        .lines()
        .filter(|line| !line.starts_with(char::is_whitespace));
    let is_replaced = |line: &&str| !line.starts_with("During handling of the above exception");
    let last: Vec<&str> = lines.by_ref().rev().take_while(is_replaced).collect();
    last.into_iter()
        .rev()
        .find(|line| says_any(line, &MISSING) || says_any(line, &STARVED_RUNTIME))
}

/// Whether a compiler failed for a reason of its own, and not one in the source.
pub fn blames_the_tool(text: &str) -> bool {
    const BROKEN: [&str; 6] = [
        "internal compiler error",
        "virtual memory exhausted",
        "out of memory allocating",
        "No space left on device",
        "signal terminated program",
        "cannot execute",
    ];
    let own_lines = text
        .lines()
        .filter(|line| !line.starts_with(char::is_whitespace));
    own_lines
        .into_iter()
        .any(|line| says_any(line, &BROKEN) || says_any(line, &STARVED_RUNTIME))
}

pub fn is_stack_overflow(text: &str) -> bool {
    says_any(
        text,
        &[
            "RecursionError",
            "StackOverflowError",
            "call stack size",
            "stack-overflow",
        ],
    )
}

/// Where in `file` the text says that a program crashed.
pub fn crash_site(text: &str, file: &str) -> Option<String> {
    if is_stack_overflow(text) {
        return Some("a stack overflow".to_owned());
    }
    Some(format!("line {}", crash_line(text, file)?))
}

/// The innermost line of `file` that a stack trace or a sanitizer names. A stack can overflow at any line, so that has none.
pub fn crash_line(text: &str, file: &str) -> Option<u32> {
    if is_stack_overflow(text) {
        return None;
    }
    let line_after = |(start, found): (usize, &str)| {
        // `s.py` is also the end of `fractions.py`.
        if text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_') {
            return None;
        }
        let after = &text[start + found.len()..];
        after
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse::<u32>()
            .ok()
    };
    // Python lists the innermost call last, and the others list it first.
    let in_python = text
        .rmatch_indices(&format!("{file}\", line "))
        .find_map(line_after);
    in_python.or_else(|| text.match_indices(&format!("{file}:")).find_map(line_after))
}

/// The end of the text. Of a stack trace that lists the innermost call first, only the program's own innermost.
pub fn last_words(text: &str) -> Vec<String> {
    let is_frame = |line: &str| line.trim_start().starts_with("at ");
    let mut lines: Vec<&str> = text.lines().collect();
    if let Some(last) = lines.iter().rposition(|line| is_frame(line)) {
        lines.truncate(last + 1);
    }
    let is_runtime_frame =
        |line: &str| is_frame(line) && (line.contains("node:") || line.contains("java.base/"));
    // Carets would point at the wrong place once the lines are wrapped.
    lines.retain(|line| {
        !line.trim_matches([' ', '\t', '^', '~']).is_empty() && !is_runtime_frame(line)
    });
    lines.dedup_by(|next, kept| is_frame(next) && is_frame(kept));
    lines[lines.len().saturating_sub(5)..]
        .iter()
        .map(|line| clip(line, 200))
        .collect()
}

/// What a sanitizer or the C++ library's own checks objected to.
pub struct Complaint {
    pub words: String,
    /// Whether it only ran out of stack or memory. A sanitized build needs more of both, so by itself that is no fault.
    pub is_exhaustion: bool,
}

impl Complaint {
    /// With its place in `file`, if the text has one.
    pub fn find(text: &str, file: &str) -> Option<Self> {
        let line = text.lines().find(|line| {
            says_any(
                line,
                &["runtime error:", "SUMMARY: AddressSanitizer", "Assertion '"],
            )
        })?;
        if line.contains("AddressSanitizer: ABRT") {
            // The program's own `assert` or uncaught exception, which is well defined.
            return None;
        }
        let line = line
            .find("Assertion '")
            .map_or(line, |start| &line[start..])
            .trim_start_matches("SUMMARY: ");
        let (mut words, place) = (clip(line, 300), format!("{file}:"));
        if !line.contains(&place)
            && let Some(frame) = text
                .lines()
                .find_map(|frame| Some(&frame[frame.find(&place)?..]))
        {
            words += &format!("\nat {frame}");
        }
        let is_exhaustion = says_any(
            line,
            &[
                ": stack-overflow",
                ": out-of-memory",
                ": allocation-size-too-big",
            ],
        );
        Some(Self {
            words,
            is_exhaustion,
        })
    }
}

#[test]
fn a_handled_import_error_is_not_the_set_ups_fault() {
    let missing = "Traceback:\n    import numpy\nModuleNotFoundError: No module named 'numpy'\n";
    assert_eq!(
        missing_from_set_up(missing),
        Some("ModuleNotFoundError: No module named 'numpy'")
    );
    let handled = format!(
        "{missing}\nDuring handling of the above exception, another occurred:\n\nIndexError: 5\n"
    );
    assert_eq!(missing_from_set_up(&handled), None);
    assert_eq!(
        missing_from_set_up("Traceback:\n    except ImportError: [][0]\nIndexError: 0\n"),
        None
    );
}

#[test]
fn a_crash_line_is_in_the_programs_own_file_and_no_recursion_has_one() {
    let trace = "File \"s.py\", line 3, in f\nFile \"/lib/fractions.py\", line 156, in __new__\n";
    assert_eq!(crash_line(trace, "s.py"), Some(3));
    assert_eq!(crash_line(&format!("{trace}RecursionError"), "s.py"), None);
}
