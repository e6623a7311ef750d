//! `--locate`, on `hunt` and `shrink`.

use serde_json::Value;

use crate::support::{Desk, needs};

/// The problem `p` asks for the sum of the numbers that are at least K.
fn problem(numbers: &str) -> Desk {
    let desk = Desk::new();
    let input = format!("N in 1..9, K in 0..99\nN of A in {numbers}");
    desk.write(
        "p/problem.toml",
        format!("reference = 'right.py'\ninput = '''{input}'''"),
    );
    desk.write(
        "p/right.py",
        "k = int(input().split()[1])\nprint(sum(a for a in map(int, input().split()) if a >= k))\n",
    );
    desk
}

const PYTHON: &str = "n, k = map(int, input().split())
total = 0
for a in map(int, input().split()):
    if a > k:
        total += a
print(total)
";

fn located(desk: &Desk, program: &str) -> Value {
    desk.run(&format!(
        "hunt p {program} --locate --locate-time 300 --seed 1 --no-corpus --json"
    ))
    .exits(1)
    .json()
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_wrong_bound_gets_its_fix_in_every_language_and_the_file_stays() {
    needs!("python3", "g++", "gcc", "javac");
    let c = "#include <stdio.h>\nint main(void) {\n int n, k, a, total = 0; scanf(\"%d %d\", &n, &k);\n \
             while (n--) { scanf(\"%d\", &a); if (a > k) total += a; }\n printf(\"%d\\n\", total);\n}\n";
    // The constant function and the constant variable refuse some edits.
    let cpp = "#include <cstdio>\n#define rep(i, n) for (int i = 0; i < (n); i++)\n\
               constexpr int twice(int x) { return x + x; } int a[twice(5)];\n\
               int main() { int n, k, total = 0; scanf(\"%d %d\", &n, &k); rep(i, n) scanf(\"%d\", a + i); rep(i, n) { const int x = a[i]; if (x > k) total += x; }\n\
               printf(\"%d\\n\", total); }\n";
    let java = "import java.util.*;\npublic class Main { static Scanner in = new Scanner(System.in); static int n = in.nextInt();\n\
                public static void main(String[] s) { int k = in.nextInt(), total = 0;\n\
                for (int i = 0; i < n; i++) { int a; a = in.nextInt(); if (a > k) total += a; }\nSystem.out.println(total); } }\n";
    let desk = problem("0..99");
    for (name, text) in [
        ("a.py", PYTHON),
        ("a.c", c),
        ("a.cpp", cpp),
        ("Main.java", java),
    ] {
        desk.write(name, text);
        let report = located(&desk, name);
        assert_eq!(
            (
                &report["suspects"][0]["line"],
                &report["suspects"][0]["edit"]
            ),
            (&4.into(), &"> to >=".into()),
            "{report}"
        );
        assert!(
            report["likely_fix"]["after"]
                .as_str()
                .unwrap()
                .contains(">= k")
        );
        assert!(report["likely_fix"]["cases"].as_u64() > Some(20));
        assert_eq!(desk.read(name), text);
    }
}

#[test]
fn the_terminal_shows_a_diff_and_the_values_that_do_not_matter() {
    needs!("python3");
    let desk = problem("0..99");
    desk.write("a.py", PYTHON.replace('\n', "\r\n"))
        .write("in", "2 7\n7 50\n");
    desk.run("shrink p a.py --input in --no-corpus")
        .exits(1)
        .says(" --locate\n");
    desk.run("shrink p a.py --input in --no-corpus --shrink-runs 0 --locate --html a.html")
        .exits(1)
        .says("- if a > k:\n          + if a >= k:\n")
        .says("no proof")
        .says("2 7\n          7 _\n")
        .never_says("--locate --locate");
    assert!(desk.read("a.html").contains("+ if a >= k:"));
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_narrow_type_and_a_short_array_are_mended_by_builds_of_their_own() {
    needs!("python3", "g++");
    let program = |total: &str, size: u32| {
        format!(
            "#include <cstdio>\nint a[{size}];\nint main() {{ int n, k; scanf(\"%d %d\", &n, &k);\n{total} total = 0;\n\
             for (int i = 0; i < n; i++) {{ scanf(\"%d\", &a[i]);\nif (a[i] >= k) total += a[i]; }}\nprintf(\"%lld\\n\", 0LL + total); }}\n"
        )
    };
    let desk = problem("0..10^9");
    desk.write("narrow.cpp", program("int", 9))
        .write("short.cpp", program("long long", 8));
    assert_eq!(
        located(&desk, "narrow.cpp")["likely_fix"]["after"],
        "long long total = 0;"
    );
    assert_eq!(located(&desk, "short.cpp")["likely_fix"]["line"], 2);
}

#[test]
fn an_edit_that_only_helps_is_a_suspect_and_no_fix() {
    needs!("python3");
    let desk = problem("0..99");
    desk.write(
        "a.py",
        PYTHON.replace("if a > k", "if a > k and a % 10 != 3 and a % 10 != 7"),
    );
    let report = located(&desk, "a.py");
    assert!(
        report["likely_fix"].is_null() && report["suspects"][0]["line"] == 4,
        "{report}"
    );
    assert!(report["suspects"].as_array().unwrap().len() <= 3);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn with_weak_evidence_no_source_or_no_time_nothing_is_named() {
    needs!("python3", "node");
    let desk = problem("0..99");
    desk.write("a.py", "input()\nprint('no idea')\n")
        .write("b.py", PYTHON)
        .write("a.js", "console.log(-1)");
    let runs = [
        ("a.py --locate", "small edits helps"),
        ("a.js --locate", "only C, C++, Python and Java"),
        ("b.py --locate --locate-time 0", "--locate-time gives more"),
    ];
    for (words, why) in runs {
        let report = desk
            .run(&format!("hunt p {words} --seed 1 --no-corpus --json"))
            .exits(1)
            .json();
        assert_eq!(report["suspects"], Value::Array(Vec::new()));
        assert!(
            report["locate_note"].as_str().unwrap().contains(why),
            "{report}"
        );
    }
    desk.run("hunt p a.js --no-corpus")
        .exits(1)
        .never_says("--locate");
    let right = desk
        .run("hunt p p/right.py --locate --cases 20 --json")
        .exits(0)
        .json();
    assert_eq!(right["suspects"], Value::Array(Vec::new()));
}
