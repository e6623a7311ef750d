//! Programs in an export work where a judge builds and runs them, without our flags and folders.

use std::process::{Command, Stdio};

use crate::support::{ADDS, Desk, Ran, java_sum, needs, sum_problem};

fn exportable(settings: &str) -> Desk {
    let desk = sum_problem(&format!(
        "statement = 'sum.py'\nlicense = 'public domain'\n{settings}"
    ));
    desk.write("p/samples/1.in", "2\n3 4\n");
    desk
}

/// Runs `script` in `folder`, with the sample on standard input.
fn shell(desk: &Desk, folder: &str, script: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", script])
        .current_dir(desk.path(folder))
        .stdin(std::fs::File::open(desk.path("p/samples/1.in")).unwrap());
    Ran::of(
        shell
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    )
}

#[test]
#[ignore = "slow, so CI runs it"]
fn java_is_filed_as_a_main_class_in_no_package() {
    needs!("javac");
    let prints = "if (JUDGED) System.out.println(sum);";
    let judged = "static final boolean JUDGED = System.getProperty(\"ONLINE_JUDGE\") != null;";
    for class in [
        "package boj.silver;\npublic final class Sum",
        "public class Helper {}\nclass Solution",
        "package a;\npublic class Main",
    ] {
        let desk = exportable("reference = 'ref.java'");
        desk.write("p/ref.java", java_sum(class, judged, prints))
            .run("export p out --format kattis --count 1")
            .exits(0);
        assert_eq!(
            shell(
                &desk,
                "out/submissions/accepted/ref",
                "javac -d . Main.java; java Main"
            )
            .exits(0)
            .out,
            "7\n"
        );
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_reference_keeps_the_macros_that_it_was_tested_with_and_its_modules() {
    needs!("gcc", "python3");
    let desk = exportable("reference = 'ref.c'");
    desk.write(
        "p/ref.c",
        "#include <stdio.h>\nint main(void) { getchar();\n#ifdef ONLINE_JUDGE\nputs(\"judged\");\n#endif\n}",
    );
    desk.run("export p out --format kattis --count 1").exits(0);
    assert_eq!(
        shell(&desk, "out/submissions/accepted", "gcc ref.c; ./a.out").out,
        "judged\n"
    );

    let desk = exportable("reference = 'ref.py'");
    desk.write("p/ref.py", "if __name__ == '__main__':\n    import sum")
        .run("export p out --format kattis-2025 --count 1")
        .exits(0);
    assert_eq!(
        shell(&desk, "out/submissions/accepted/ref", "python3 __main__.py").out,
        "7\n"
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_settings_hold_any_title_and_room_for_the_longest_answer() {
    needs!("python3");
    let desk = exportable("reference = 'long.py'\ntitle = \"a\\u2028b\\u0085c\\u007f: #\"");
    desk.write(
        "p/long.py",
        "print('x' * (9 << 20) if input() == '9' else 0)",
    )
    .run("export p out --format kattis --count 1")
    .exits(0);
    let settings = desk.read("out/problem.yaml");
    assert!(
        settings.is_ascii() && !settings.contains('\x7f') && settings.contains("\n  output: 21\n"),
        "{settings}"
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_checker_works_with_its_files_in_one_folder_in_either_protocol() {
    needs!("python3", "g++");
    let same =
        "def same(output, answer):\n    return output.split() == open(answer).read().split()\n";
    let testlib = "print('points', 1 + same(open(sys.argv[2]).read(), sys.argv[3]))\nsys.exit(7)";
    for call in [
        testlib,
        "sys.exit(43 - same(sys.stdin.read(), sys.argv[2]))",
    ] {
        let desk = exportable("reference = 'sum.py'\nchecker = 'check.py'");
        desk.write(
            "p/check.py",
            format!("import sys\nfrom lib.tokens import same\n{call}"),
        )
        .write("p/lib/tokens.py", same);
        desk.run("export p out --format kattis --count 1").exits(0);
        let folder = "out/output_validators/checker";
        assert_eq!(
            desk.list(folder),
            ["build", "lib--tokens.py", "main.py", "run"]
        );
        for (output, status) in [(7, 42), (8, 43)] {
            shell(
                &desk,
                folder,
                &format!("./build; echo {output} | ./run ../../data/sample/1.in ../../data/sample/1.ans ./"),
            )
            .exits(status);
        }
    }
    let desk = exportable("reference = 'ref.py'\nchecker = 'check.cpp'");
    desk.write(
        "p/check.cpp",
        "#include \"lib/a.h\"\nint main(int, char** files) { return std::ifstream(files[2]).get() != DIGIT; }",
    )
    .write("p/ref.py", format!("{ADDS}print(0)"));
    desk.write("p/lib/a.h", "#include \"b.h\"\n")
        .write("p/lib/b.h", "#include <fstream>\n#define DIGIT '0'\n");
    desk.run("export p out --format dmoj --count 1").exits(0);
    assert!(!desk.path("out/lib").exists());
    shell(&desk, "out", "g++ -fsyntax-only checker.cpp").exits(0);
}

#[test]
fn the_folder_of_a_killed_export_is_cleared_by_the_next_and_that_of_a_running_one_is_not() {
    needs!("python3");
    let desk = exportable("reference = 'sum.py'");
    for folder in [
        "out/.counterspell-export-a",
        ".counterspell-export-b",
        ".counterspell-export-running",
    ] {
        desk.write(&format!("{folder}/new/1.in"), "");
    }
    let running = std::fs::File::open(desk.path(".counterspell-export-running")).unwrap();
    running.lock().unwrap();
    desk.run("export p out --count 1").exits(0);
    assert_eq!(desk.list("out"), [".manifest.json", "1.in", "1.out"]);
    assert_eq!(desk.list(".")[..2], [".counterspell-export-running", "out"]);
}
