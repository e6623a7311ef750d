//! Every program is built as its judge would build it.

use crate::support::{ADDS, Desk, needs, sum_problem};

const HUNT: &str = "--seed 1 --cases 4 --no-corpus --no-sanitize --shrink-runs 0";

/// A program in C or C++ that has the sum in `sum` when it prints `answer`.
fn summing(top: &str, answer: &str) -> String {
    format!(
        "#include <stdio.h>\n{top}\nint main() {{ int n, a, sum = 0; scanf(\"%d\", &n);
         while (n--) {{ scanf(\"%d\", &a); sum += a; }} printf(\"%d\\n\", (int)({answer})); }}\n"
    )
}

#[test]
fn new_code_and_old_code_build_with_no_flags() {
    needs!("python3", "g++");
    let desk = sum_problem("reference = 'sum.py'");
    let programs = [
        (
            "twenty.cpp",
            "template <class T> concept Any = true;\nint same(Any auto x) { return x; }",
            "same(sum)",
        ),
        (
            "old.cpp",
            "int same(int x) throw(int) { return x; }",
            "same(sum)",
        ),
        (
            "judge.c",
            "#ifndef ATCODER\n#error\n#endif",
            "sum + ((char)200 > 0)",
        ),
    ];
    for (name, top, answer) in programs {
        desk.write(name, summing(top, answer));
        desk.run(&format!("hunt p {name} {HUNT}")).exits(0);
    }
    desk.write("library.cpp", summing("#include <atcoder/all>", "sum"));
    desk.run(&format!("hunt p library.cpp {HUNT}"))
        .exits(2)
        .says("AtCoder Library");
}

#[test]
fn each_program_gets_its_own_flags() {
    needs!("gcc");
    let desk = sum_problem("reference = 'sum.c'");
    desk.write("p/sum.c", summing("", "sum * FACTOR"))
        .write("main.c", summing("", "sum * FACTOR"));
    let hunt = |flags| desk.run(&format!("hunt p main.c {HUNT} {flags}"));
    hunt("").exits(2).says("does not compile");
    // The subject's flags reach a program that does not build without them.
    hunt("--flags=-DFACTOR=2").exits(0);
    hunt("--flags-for c -DFACTOR=2").exits(0);
    hunt("--flags=-DFACTOR=2 --flags-for sum.c -DFACTOR=3").exits(1);
    hunt("--flags-for nonsense -O2")
        .exits(2)
        .says("no program is");
    let settings = desk.read("p/problem.toml") + "\n[build.c]\nflags = '-DFACTOR=2'\n";
    desk.write("p/problem.toml", &settings);
    hunt("").exits(0);
    desk.write(
        "p/problem.toml",
        settings + "[build.'sum.c']\nflags = '-DFACTOR=3'\n",
    );
    hunt("").exits(1);

    // They may be what makes the subject differ, so they reach no program that builds as it is.
    desk.write(
        "both.c",
        summing("#ifndef FACTOR\n#define FACTOR 1\n#endif", "sum * FACTOR"),
    );
    desk.write("t/1.in", "2\n1 2\n");
    desk.run(&format!(
        "hunt both.c --reference both.c --samples t --flags=-DFACTOR=2 {HUNT}"
    ))
    .exits(1);
}

#[test]
fn a_library_is_linked_after_the_program_and_a_changed_header_is_noticed() {
    needs!("python3", "gcc", "ar");
    let desk = sum_problem("reference = 'sum.py'");
    desk.write("same.c", "int same(int x) { return x; }")
        .write("far/away.h", "#define MORE 0");
    desk.write(
        "main.c",
        summing("#include <away.h>\nint same(int);", "same(sum) + MORE"),
    );
    let line = format!("hunt p main.c --flags '-Ifar -L. -lsame' {HUNT}");
    desk.run_after("gcc -c same.c && ar rcs libsame.a same.o", &line)
        .exits(0);
    desk.write("far/away.h", "#define MORE 1");
    desk.run(&line).exits(1);
}

#[test]
fn solutions_may_use_named_files() {
    needs!("python3");
    let desk = sum_problem("reference = 'sum.py'\ninput_file = 'a.in'\noutput_file = 'a.out'");
    let with_files = |answer| {
        format!(
            "import sys\nsys.stdin, sys.stdout = open('a.in'), open('a.out', 'w')\n{ADDS}print({answer})"
        )
    };
    desk.write("p/sum.py", with_files("sum(numbers)"))
        .write("wrong.py", with_files("max(numbers)"));
    desk.run(&format!("hunt p p/sum.py {HUNT}")).exits(0);
    desk.run("hunt p wrong.py --seed 1 --cases 40 --no-corpus")
        .exits(1)
        .says("2\n1 1\n");
    desk.run("hunt p wrong.py --output-file ../a.out")
        .exits(2)
        .says("with no folder");
}

#[test]
fn python_is_flushed_before_its_globals_go() {
    needs!("python3");
    let desk = sum_problem("reference = 'sum.py'");
    let own_stream = "import os, sys\nparts = []\nclass Out:\n    def write(self, text): parts.append(text)\n    \
                      def flush(self):\n        os.write(1, ''.join(parts).encode())\n        parts.clear()\nsys.stdout = Out()\n";
    desk.write("p/sum.py", format!("{own_stream}{ADDS}print(sum(numbers))"));
    desk.run("hunt p wrong.py --seed 1 --cases 100 --no-corpus")
        .exits(1)
        .says("expected  2");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_rust_file_gets_its_edition_and_its_packages_dependencies() {
    needs!("python3", "cargo");
    let desk = sum_problem("reference = 'sum.py'");
    let program = |answer| {
        format!(
            "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
             let sum: i32 = text.split_whitespace().skip(1).flat_map(str::parse::<i32>).sum();
             if let Some(own) = Some({answer}) && own >= 0 {{ println!(\"{{own}}\") }} }}"
        )
    };
    desk.write("alone.rs", program("sum"));
    desk.run(&format!("hunt p alone.rs {HUNT}")).exits(0);
    let manifest = |name, more| {
        format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2024'\n{more}")
    };
    desk.write(
        "contest/Cargo.toml",
        manifest(
            "contest",
            "[dependencies]\nhelper = { path = 'helper' }\n[workspace]",
        ),
    );
    desk.write("contest/helper/Cargo.toml", manifest("helper", ""));
    desk.write("contest/src/bin/a.rs", program("helper::same(sum)"));
    for (body, status) in [("x", 0), ("x + 1", 1)] {
        desk.write(
            "contest/helper/src/lib.rs",
            format!("pub fn same(x: i32) -> i32 {{ {body} }}"),
        );
        desk.run(&format!("hunt p contest/src/bin/a.rs {HUNT}"))
            .exits(status);
    }
    assert!(!desk.path("contest/target").exists());
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_compiler_without_gccs_headers_gives_way_to_one_that_has_them() {
    needs!("python3", "g++");
    let desk = sum_problem("reference = 'sum.py'");
    let lacking = "#!/bin/sh\nfor word; do case $word in *.cpp) grep -qs bits/stdc \"$word\" && { echo \"error: 'bits/stdc++.h' file not found\" >&2; exit 1; };; esac; done\n";
    let real = "PATH=${PATH#*:} exec g++ \"$@\"\n";
    desk.write("bin/g++", format!("{lacking}{real}"))
        .write("bin/g++-39", format!("#!/bin/sh\n{real}"));
    desk.write(
        "main.cpp",
        summing("#include <bits/stdc++.h>", "std::max(sum, 0)"),
    );
    desk.run_after(
        "chmod +x bin/* && PATH=$PWD/bin:$PATH",
        &format!("hunt p main.cpp {HUNT}"),
    )
    .exits(0);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_packages_python_is_pypy_in_every_command() {
    needs!("pypy3");
    let desk = Desk::new();
    let program = format!(
        "import platform\nassert platform.python_implementation() == 'PyPy'\n{ADDS}print(sum(numbers))"
    );
    desk.write("k/problem.yaml", "")
        .write("k/submissions/accepted/a.py", &program)
        .write("mine.py", &program);
    desk.write("k/data/secret/1.in", "2\n1 2\n")
        .write("k/data/secret/1.ans", "3\n");
    for line in [
        "judge k",
        "judge k mine.py",
        "hunt k mine.py --cases 4",
        "solve k k/data/secret/1.in",
    ] {
        desk.run(line).exits(0);
    }
}
