//! Numbers the sites in the assembly of a traced build.
//!
//! With `-fsanitize-coverage`, GCC and Clang put a call at each basic block and each comparison. Such a call says nothing
//! of where it is. So each one is rewritten to pass the number of its site, and the `.loc` directives around it give that
//! site's lines. The standard library's own functions would only add noise, so all their blocks just count toward site 0.
//! That keeps a loop of `std::find` as visible as one that is written out.
//!
//! ```text
//! .loc 1 12 5                              .loc 1 12 5
//! call __sanitizer_cov_trace_pc     ─▶     movl $7, %edi; call counterspell_hit      site 7 is on line 12
//! ```

use std::collections::HashSet;
use std::fmt::Write;

const CALLBACK: &str = "__sanitizer_cov_trace_";

pub const IS_SUPPORTED: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));

#[derive(Default)]
pub struct Numbered {
    pub assembly: String,
    /// For each site, the lines of the main file that run whenever it does.
    pub sites: Vec<Vec<u32>>,
}

#[derive(Default)]
struct Scanner<'a> {
    numbered: Numbered,
    /// The numbers that `.loc` has for the main file, and for any file of the user's.
    main_files: HashSet<&'a str>,
    own_files: HashSet<&'a str>,
    /// `None` until the function's first `.loc`.
    is_own_function: Option<bool>,
    /// The main file's line that the next instruction is from.
    line: Option<u32>,
    /// The block that must have started if the next instruction runs.
    block: Option<usize>,
}

/// `main_name` is the file that was compiled.
pub fn number_sites(assembly: &str, main_name: &str) -> Numbered {
    let mut scanner = Scanner::default();
    scanner.numbered.sites.push(Vec::new());
    for line in assembly.lines() {
        let mut words = line.split_whitespace();
        match (words.next().unwrap_or_default(), words.next()) {
            ("call" | "callq", Some(callee)) if callee.starts_with(CALLBACK) => {
                scanner.call(callee.trim_end_matches("@PLT"));
                continue;
            }
            (".file", Some(file)) if line.contains(main_name) => {
                scanner.main_files.insert(file);
                scanner.own_files.insert(file);
            }
            (".file", Some(file)) if !line.contains("/include") => {
                scanner.own_files.insert(file);
            }
            (".loc", Some(file)) => scanner.place(file, words.next().unwrap_or_default()),
            (".size", _) => (scanner.is_own_function, scanner.block) = (None, None),
            (label, _) if is_jump_target(label) => scanner.block = None,
            _ => {}
        }
        scanner.numbered.assembly.extend([line, "\n"]);
    }
    scanner.numbered
}

/// GCC's are like `.L12:`, and Clang's like `.LBB3_12:`.
fn is_jump_target(word: &str) -> bool {
    let label = word
        .strip_prefix(".L")
        .and_then(|word| word.strip_suffix(':'));
    label.is_some_and(|label| {
        label.starts_with(|c: char| c.is_ascii_digit())
            || (label.starts_with("BB") && label.contains('_'))
    })
}

impl Scanner<'_> {
    fn place(&mut self, file: &str, line: &str) {
        self.is_own_function
            .get_or_insert(self.own_files.contains(file));
        let line = line.parse().ok().filter(|&line| line > 0);
        self.line = line.filter(|_| self.main_files.contains(file));
        if let (Some(block), Some(line)) = (self.block, self.line)
            && !self.numbered.sites[block].contains(&line)
        {
            self.numbered.sites[block].push(line);
        }
    }

    fn call(&mut self, callee: &str) {
        let kind = callee[CALLBACK.len()..].trim_start_matches("const_");
        let site = self.numbered.sites.len();
        let Numbered { assembly, sites } = &mut self.numbered;
        // Registers for arguments hold nothing that outlives a call, so one more can be set.
        let _ = match kind {
            "pc" if self.is_own_function != Some(true) => {
                return assembly.push_str("\tincl counterspell_counts(%rip)\n");
            }
            _ if self.is_own_function != Some(true) => return,
            "pc" => {
                self.block = Some(site);
                writeln!(assembly, "\tmovl ${site}, %edi\n\tcall counterspell_hit")
            }
            "cmp1" | "cmp2" | "cmp4" | "cmp8" => {
                let bytes = &kind[3..];
                writeln!(
                    assembly,
                    "\tmovl ${site}, %edx\n\tcall counterspell_compare{bytes}"
                )
            }
            _ => return,
        };
        sites.push(self.line.into_iter().collect());
    }
}

#[test]
fn sites_get_numbers_and_only_the_lines_that_surely_ran_with_them() {
    let assembly = r#"
        .file 1 "main.cpp"
        .file 2 "/usr/include/c++/vector"
        .loc 2 70 1
        call __sanitizer_cov_trace_pc@PLT
        .size library, .-library
        .loc 1 3 1
        call __sanitizer_cov_trace_pc@PLT
        .loc 2 80 1
        .loc 1 4 1
        callq __sanitizer_cov_trace_const_cmp4
        call __sanitizer_cov_trace_cmpd
    .L2:
        .loc 1 5 1
        .loc 1 6 1
        call __sanitizer_cov_trace_pc
    "#;
    let numbered = number_sites(assembly, "main.cpp");
    assert_eq!(numbered.sites, [vec![], vec![3, 4], vec![4], vec![6]]);
    assert!(
        numbered
            .assembly
            .contains("$2, %edx\n\tcall counterspell_compare4")
    );
    assert!(!numbered.assembly.contains(CALLBACK));
}
