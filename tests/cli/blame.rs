//! A right program is never blamed. A fault of the set-up is exit status 2, names its cause, and saves nothing.

use std::path::Path;

use crate::support::{ADDS, Desk, Ran, java_sum, needs, sum_problem};

const REFERENCE: &str = "reference = 'sum.py'";
const C_SUM: &str = "int n, sum = 0, a; if (scanf(\"%d\", &n)) while (n-- && scanf(\"%d\", &a)) sum += a; printf(\"%d\\n\", sum);";

#[track_caller]
fn assert_set_up_is_blamed(desk: &Desk, ran: Ran, cause: &str) {
    ran.exits(2).says(cause);
    assert!(!desk.path("corpus").exists());
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_missing_package_or_main_is_named() {
    needs!("python3", "javac", "node");
    let desk = sum_problem(REFERENCE);
    let programs = [
        (
            "a.py",
            "import not_installed".to_owned(),
            "No module named 'not_installed'",
        ),
        (
            "late.py",
            format!("{ADDS}if sum(numbers) > 150:\n    import not_installed\nprint(sum(numbers))"),
            "not_installed",
        ),
        (
            "a.js",
            "require('not-installed')".to_owned(),
            "Cannot find module 'not-installed'",
        ),
        (
            "A.java",
            "public class A { static void solve() {} }".to_owned(),
            "Main method not found",
        ),
    ];
    for (name, source, cause) in programs {
        assert_set_up_is_blamed(
            &desk,
            desk.write(name, source)
                .run(&format!("hunt p {name} --seed 1")),
            cause,
        );
    }
    desk.run("judge p a.py p/sum.py").exits(2).says("JE ");
}

#[test]
fn a_runtime_that_cannot_start_is_named() {
    needs!("python3", "node");
    let desk = sum_problem(REFERENCE);
    // It checks a file's syntax, and then fails whatever it is to run.
    desk.write("node", "#!/bin/sh\n[ \"$1\" = --check ] || kill -ABRT $$\n")
        .write("a.js", "");
    let ran = desk.run_after("chmod +x node", "hunt p a.js --compiler ./node");
    assert_set_up_is_blamed(&desk, ran, "the runtime for a.js does not start here");
}

#[test]
fn a_jury_program_that_throws_in_a_thread_has_failed() {
    needs!("python3");
    let desk = sum_problem("reference = 'ref.py'");
    desk.write(
        "p/ref.py",
        format!(
            "import threading\n{ADDS}threading.Thread(target=lambda: print(sum(numbers) + 0 * numbers[1])).start()"
        ),
    );
    assert_set_up_is_blamed(&desk, desk.run("hunt p p/sum.py --seed 1"), "IndexError");
    desk.run("export p data")
        .exits(2)
        .says("an exception ended one of its threads");
}

fn for_each_file(folder: &Path, damage: fn(&Path)) {
    for path in std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            for_each_file(&path, damage)
        } else if path.ends_with("program") || path.ends_with("sum.py") {
            damage(&path)
        }
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_damaged_cache_entry_is_built_again() {
    needs!("gcc", "python3");
    let desk = sum_problem(REFERENCE);
    desk.write(
        "a.c",
        format!("#include <stdio.h>\nint main(void) {{ {C_SUM} }}"),
    );
    let damages: [fn(&Path); 4] = [
        |_| {},
        |file| std::fs::remove_file(file).unwrap(),
        |file| std::fs::write(file, "").unwrap(),
        |file| {
            std::fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o600))
                .unwrap()
        },
    ];
    std::fs::create_dir(desk.path("cache")).unwrap();
    for damage in damages {
        for_each_file(&desk.path("cache"), damage);

        desk.write("data/1.in", "2\n3 4\n").write("data/1.out", "7");
        desk.run_after("export COUNTERSPELL_CACHE=cache", "judge p a.c --data data")
            .exits(0)
            .says("1/1");
    }
}

#[test]
fn a_header_is_noticed_however_the_compiler_finds_it() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("a.c", "#include <stdio.h>\n#define NAME \"by macro.h\"\n#include NAME\n#include <far.h>\nint main(void) { printf(NEAR FAR); }");
    for (near, far) in [("a", "a"), ("b", "a"), ("b", "b")] {
        desk.write("by macro.h", format!("#define NEAR \"{near}\""))
            .write("elsewhere/far.h", format!("#define FAR \"{far}\""));
        let ran = desk.run_after(
            "export CPATH=$PWD/elsewhere",
            "hunt blizzard a.c --no-corpus --no-sanitize --shrink-runs 0 --json",
        );
        assert_eq!(
            ran.exits(1).json()["counterexample"]["actual"],
            format!("{near}{far}")
        );
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn sanitizers_invent_no_fault() {
    needs!("g++", "python3");
    let desk = sum_problem(REFERENCE);
    let allocator = "static char pool[1 << 24];\n\
        void* operator new(size_t size) { static size_t end = sizeof pool; return pool + (end -= size); }\n\
        void operator delete(void*) noexcept {}\n";
    let uses_it = "std::vector<char> odd(3); std::vector<long> even(2); std::string text(40, 'x'); even[1] = odd[0];";
    // With its red zones, this needs more stack than a run gets.
    let dive = "int dive(int n) { volatile char a[1], b[1], c[1], d[1], e[1], f[1]; volatile int i = 0;\n\
        a[i] = b[i] = c[i] = d[i] = e[i] = f[i] = 0; int below = n ? dive(n - 1) : 0; return below + a[i]; }\n";
    for (above, first) in [(allocator, uses_it), (dive, "dive(3500000);")] {
        let headers = "#include <cstdio>\n#include <string>\n#include <vector>\n";
        desk.write(
            "a.cpp",
            format!("{headers}{above}int main() {{ {first} {C_SUM} }}"),
        );
        desk.feed("shrink p a.cpp", "2\n3 4\n").exits(0);
    }
    desk.run_after("ulimit -s 8192", "hunt p p/sum.py --cases 1")
        .exits(0)
        .says("limits the stack to 8 MB");
}

#[test]
fn a_line_that_is_compiled_out_hides_no_finding() {
    needs!("gcc", "python3");
    let desk = sum_problem(REFERENCE);
    let source = "#include <stdio.h>\nint table[9];\nint main(void) {\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\n\
                  for (volatile int i = 0; ; i++) table[i] = 1;\n}";
    desk.write("a.c", source)
        .run("hunt p a.c --shrink-runs 0")
        .exits(1)
        .says("out of bounds")
        .never_says("local file");
    desk.write("a.c", source.replace("ifndef", "ifdef"))
        .run("hunt p a.c --shrink-runs 0")
        .exits(1)
        .says("out of bounds")
        .says("Remove a.c:5");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn python_and_java_get_the_judges_allowances_and_properties() {
    needs!("javac", "python3");
    let desk = sum_problem("reference = 'sum.py'\nmemory_limit = 128");
    desk.write("data/1.in", "2\n3 4\n").write("data/1.out", "7");
    let verdict = |name: &str, source: String| {
        desk.write(name, source)
            .run(&format!("judge p {name} --data data --json"))
            .json()["verdict"]
            .clone()
    };
    let python =
        |megabytes: usize| format!("table = b'x' * ({megabytes} << 20)\n{ADDS}print(sum(numbers))");
    assert_eq!(
        [verdict("a.py", python(260)), verdict("a.py", python(300))],
        ["AC", "MLE"]
    );
    let prints = "if (System.getProperty(\"BOJ\") != null) System.out.println(sum);";
    let java = |megabytes: usize| {
        java_sum(
            "class A",
            &format!("static byte[] table = new byte[{megabytes} << 20];"),
            prints,
        )
    };
    assert_eq!(
        [verdict("A.java", java(370)), verdict("A.java", java(400))],
        ["AC", "MLE"]
    );
    desk.write("Mine.java", "class A { int x = oops; }")
        .run("hunt p Mine.java")
        .exits(2)
        .says("Mine.java:1:")
        .never_says("Main.java");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /proc")]
#[ignore = "slow, so CI runs it"]
fn a_program_that_waits_for_a_core_is_not_waiting() {
    needs!("gcc", "python3", "taskset");
    let desk = sum_problem(REFERENCE);
    let works = "while (clock() < CLOCKS_PER_SEC / 12) {}";
    desk.write(
        "a.c",
        format!("#include <stdio.h>\n#include <time.h>\nint main(void) {{ {works} {C_SUM} }}"),
    );
    desk.write("data/1.in", "2\n3 4\n").write("data/1.out", "7");
    let core = std::fs::read_to_string("/proc/self/status")
        .unwrap()
        .split("Cpus_allowed_list:\t")
        .nth(1)
        .unwrap()
        .to_owned();
    let core = core.split(|c: char| !c.is_ascii_digit()).next().unwrap();
    desk.run("judge p a.c --data data").exits(0);
    let busy = || {
        std::process::Command::new("setsid")
            .args(["taskset", "-c", core, "sh", "-c", "while :; do :; done"])
            .spawn()
            .unwrap()
    };
    let others: Vec<_> = (0..9).map(|_| busy()).collect();
    let ran = desk.run_after(
        &format!("taskset -pc {core} $$"),
        "judge p a.c --data data --time-limit 0.12",
    );
    for mut other in others {
        other.kill().and_then(|()| other.wait()).unwrap();
    }
    ran.exits(0);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_checker_may_give_points_speak_kattis_and_take_a_long_output() {
    needs!("python3");
    let points = "import sys\nright = open(sys.argv[2]).read().split()[0] == open(sys.argv[3]).read().split()[0]\n\
                  print('points', 10 if right else 2.5, file=sys.stderr)\nsys.exit(7)";
    let kattis = "import sys\nif sys.stdin.read().split()[0] == open(sys.argv[2]).read().split()[0]:\n    sys.exit(42)\n\
                  open(sys.argv[3] + 'judgemessage.txt', 'w').write('another sum')\nsys.exit(43)";
    for (checker, reason) in [(points, "points 2.5"), (kattis, "another sum")] {
        let desk = sum_problem("reference = 'sum.py'\nchecker = 'check.py'");
        desk.write("p/check.py", checker).write(
            "long.py",
            format!("{ADDS}print(sum(numbers), 'x' * 2000000)"),
        );
        desk.feed("shrink p long.py", "2\n3 3\n").exits(0);
        desk.feed("shrink p wrong.py --shrink-runs 0", "2\n3 3\n")
            .exits(1)
            .says(&format!("the checker says: {reason}"));
    }
}

#[test]
fn answer_files_are_trusted_where_the_reference_is_too_slow() {
    needs!("python3");
    let desk = sum_problem("reference = 'slow.py'\nhunt = { N = 2 }");
    desk.write(
        "p/slow.py",
        format!("{ADDS}assert len(numbers) <= 2\nprint(sum(numbers) if numbers[0] else b'x' * (1 << 62))"),
    );
    desk.write("data/1.in", "3\n1 2 3\n")
        .write("data/1.out", "6")
        .write("data/2.in", "2\n0 5\n")
        .write("data/2.out", "5");
    desk.run("judge p p/sum.py --data data")
        .exits(0)
        .says("2/2")
        .says("too slow for 2 tests");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_case_shrunk_past_what_the_generator_keeps_comes_with_a_warning() {
    needs!("python3");
    let desk = sum_problem("reference = 'sum.py'\ngenerator = 'gen.py'");
    desk.write("p/gen.py", "print('3\\n7 7 7')");
    for _ in 0..2 {
        desk.run("hunt p wrong.py --seed 1 --shrink-runs 9")
            .exits(1)
            .says("this input may be illegal");
    }
}
