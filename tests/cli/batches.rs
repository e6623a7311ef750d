//! Runs without a fork: what they can contain, what they must give up on, and that no case sees an earlier one.

use serde_json::{Value, json};

use crate::support::{ADDS, Desk, needs, sum_problem};

/// A hunt's first block has no batches, so this goes well past it.
fn hunt(desk: &Desk, program: &str) -> Value {
    let flags =
        "--no-corpus --seed 1 --cases 450 --small --jobs 1 --no-sanitize --no-guidance --json";
    desk.run(&format!("hunt p {program} {flags}")).json()
}

/// A run that sees a leak gives a wrong answer, and a fresh process then a right one. That would end the quick runs.
#[track_caller]
fn assert_runs(name: &str, source: &str, way: &str) {
    let desk = sum_problem("reference = 'sum.py'");
    let report = hunt(desk.write(name, source), name);
    assert_eq!(
        json!([
            report["status"],
            report["cases"],
            report["statistics"]["runs"]
        ]),
        json!(["agreed", 450, way]),
        "{source}\n{report}"
    );
    assert_eq!(desk.list("tmp"), [""; 0]);
}

/// `before` runs ahead of the first read, and `after` may change `sum`.
fn c_sum(globals: &str, before: &str, after: &str) -> String {
    let headers = [
        "fenv", "pthread", "signal", "stdio", "stdlib", "sys/mman", "unistd",
    ];
    let headers = headers
        .map(|name| format!("#include <{name}.h>\n"))
        .concat();
    format!(
        "{headers}{globals}\nint main(void) {{ int n, x; long sum = 0; {before}
           for (scanf(\"%d\", &n); n-- && scanf(\"%d\", &x);) sum += x;
           {after} printf(\"%ld\\n\", sum); return 0; }}"
    )
}

#[test]
fn a_rewind_undoes_all_that_a_run_did_to_memory() {
    needs!("gcc", "python3");
    let globals =
        "int small = 7; volatile int huge[20000000]; __thread int own; volatile int* early;
        __attribute__((noinline)) int stack(long deep) {
            volatile int room[deep]; int old = room[0]; room[0] = 424242; return old == 424242; }";
    let leaks = "sum += small++ - 7 + own++ + early[sum]++ + huge[sum * 20000]++;
        volatile int* heap = malloc(100000); sum += heap[20000]++;
        sum += stack(5000) + stack(sum % 40 ? 9000 : 3000000);
        sum += rand() != 1804289383; sum += fegetround() != FE_TONEAREST; fesetround(FE_UPWARD);
        sum += getenv(\"LEAK\") != 0; setenv(\"LEAK\", \"1\", 1);";
    assert_runs(
        "a.c",
        &c_sum(globals, "early = calloc(1000, 4);", leaks),
        "batched",
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn what_a_rewind_cannot_undo_gets_a_fork() {
    needs!("gcc", "python3");
    let thread = "pthread_t t; pthread_create(&t, 0, idle, 0);";
    let shared = "int* shared = mmap(0, 4096, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);";
    let programs = [
        ("", format!("{thread} pthread_join(t, 0);")),
        (thread, String::new()),
        ("", "sum += signal(SIGUSR1, SIG_IGN) == SIG_IGN;".to_owned()),
        ("", format!("{shared} sum += shared[0]++;")),
        (shared, "sum += shared[0]++;".to_owned()),
        (
            "",
            "sum += !access(\"left\", F_OK); fopen(\"left\", \"w\");".to_owned(),
        ),
        (
            "FILE* log = tmpfile();",
            "sum += ftell(log); fputc(1, log); fflush(log);".to_owned(),
        ),
    ];
    for (before, after) in programs {
        let source = c_sum(
            "void* idle(void* _) { usleep(1000); return 0; }",
            before,
            &after,
        );
        let source = match before == thread {
            true => source.replace("usleep(1000)", "pause()"),
            false => source,
        };
        assert_runs("a.c", &source, "forked");
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_failure_in_the_middle_of_a_batch_is_that_of_a_fresh_process() {
    needs!("gcc", "python3");
    let desk = sum_problem("reference = 'sum.py'\ntime_limit = 0.2");
    // The first block has no such sum, so a batch meets it.
    let faults = [
        ("sum++;", "WA"),
        ("abort();", "RE"),
        ("exit(3);", "RE"),
        ("for (;;);", "TLE"),
    ];
    for (fault, verdict) in faults {
        desk.write(
            "a.c",
            c_sum(
                "",
                "",
                &format!("if (sum == RARE) {{ {fault} }}").replace("RARE", "333"),
            ),
        );
        let flags =
            "--no-corpus --seed 1 --cases 9000 --no-sanitize --no-guidance --shrink-runs 0 --json";
        let report = desk.run(&format!("hunt p a.c {flags}")).exits(1).json();
        let found = &report["counterexample"];
        assert_eq!(
            json!([found["verdict"], found["expected"], found["flaky"]]),
            json!([verdict, "333\n", false])
        );
        assert!(report["cases"].as_u64().unwrap() > 260, "{report}");
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn cpp_streams_and_rust_are_rewound_too() {
    needs!("g++", "rustc", "python3");
    let cpp = "#include <iostream>\n#include <vector>\nstd::vector<long> seen; int main() { std::ios::sync_with_stdio(0);
        long n, x, sum = 0; for (std::cin >> n; std::cin >> x;) seen.push_back(x);
        for (long y : seen) sum += y; std::cout << sum << std::endl << std::hex; }";
    assert_runs("a.cpp", cpp, "batched");
    let rust = "static SUM: std::sync::Mutex<u64> = std::sync::Mutex::new(0);
        fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
            for word in text.split_whitespace().skip(1) { *SUM.lock().unwrap() += word.parse::<u64>().unwrap(); }
            println!(\"{}\", SUM.lock().unwrap()); }";
    assert_runs("a.rs", rust, "batched");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn python_shares_an_interpreter_only_where_nothing_leaks() {
    needs!("python3");
    let leaks = [
        (
            "import sys\nleak = sys.getrecursionlimit() - 1000\nsys.setrecursionlimit(5000)",
            "batched",
        ),
        (
            "try: leak = seen\nexcept NameError: leak = 0\nseen = 1\nopen(2).close",
            "batched",
        ),
        (
            "import math\nleak = int(math.pi) - 3\nmath.pi = 4",
            "batched",
        ),
        (
            "from collections import Counter as C\nleak = hasattr(C, 'x')\nC.x = 1",
            "batched",
        ),
        (
            "import sys\nleak = 'x' in sys.path\nsys.path.append('x')",
            "batched",
        ),
        (
            "import os\nleak = 'X' in os.environ\nos.environ['X'] = '1'",
            "batched",
        ),
        (
            "from decimal import *\nleak = getcontext().prec - 28\ngetcontext().prec = 50",
            "batched",
        ),
        (
            "import builtins\nleak = hasattr(builtins, 'x')\nbuiltins.x = 1",
            "forked",
        ),
        (
            "import os\nleak = os.path.exists('x')\nopen('x', 'w')",
            "forked",
        ),
        (
            "import threading\nleak = 0\nthreading.Thread(target=int).start()",
            "forked",
        ),
    ];
    for (leak, way) in leaks {
        assert_runs(
            "a.py",
            &format!("{ADDS}{leak}\nprint(sum(numbers) + leak)"),
            way,
        );
    }
    assert_runs(
        "a.py",
        "_, *numbers = map(int, open(0).read().split())\nprint(sum(numbers))\nexit()",
        "batched",
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn node_stays_warm_and_keeps_nothing() {
    needs!("node", "python3");
    let sum = "text.trim().split(/\\s+/).slice(1).reduce((a, b) => a + +b, 0)";
    let programs = [
        format!(
            "const text = require('fs').readFileSync('/dev/stdin').toString();
             console.log({sum} + (globalThis.seen ?? 0) + ([].seen ?? 0)); seen = Array.prototype.seen = 1;"
        ),
        format!(
            "let text = ''; require('readline').createInterface({{input: process.stdin, output: process.stdout}})
               .on('line', (line) => text += ' ' + line)
               .on('close', () => {{ console.log({sum}); try {{ process.exit(); }} finally {{ console.log(1); }} }});"
        ),
        format!(
            "let text = ''; process.stdin.on('data', (part) => text += part);
             process.stdin.on('end', () => process.stdout.write({sum} + '\\n'));"
        ),
    ];
    for source in programs {
        assert_runs("a.js", &source, "warm");
    }
    let desk = sum_problem("reference = 'sum.py'");
    for other in ["require('os');", "Buffer.seen = 1;"] {
        desk.write(
            "a.js",
            format!(
                "{other} const text = require('fs').readFileSync(0, 'utf8'); console.log({sum});"
            ),
        );
        desk.run("hunt p a.js --no-corpus --cases 3")
            .exits(0)
            .says("does not suit being kept warm");
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn kotlin_stays_warm_and_go_runs() {
    needs!("kotlinc", "javac", "go", "python3");
    let kotlin = "package 합\nvar sum = 0\nfun main() { readLine(); readLine()!!.split(\" \").forEach { sum += it.toInt() }
        println(sum); kotlin.system.exitProcess(0) }";
    assert_runs("my-sum.kt", kotlin, "warm");
    let go = "package main\nimport \"fmt\"\nfunc main() { var n, x, sum int; fmt.Scan(&n)
        for ; n > 0; n-- { fmt.Scan(&x); sum += x }; fmt.Println(sum) }";
    assert_runs("sum_test.go", go, "fresh");
    let desk = sum_problem("reference = 'sum.py'");
    desk.write("a.go", go.replace("sum += x", "sum += 5 / x * 0 + x"));
    desk.run("hunt p a.go --no-corpus --seed 1")
        .exits(1)
        .says("divide by zero");
}

#[test]
fn the_recipes_for_another_language_work() {
    needs!("perl", "python3");
    let desk = sum_problem("reference = 'sum.py'");
    let perl = "<STDIN>; $sum += $_ for split ' ', <STDIN>; print $sum + 0;";
    let refusal = desk
        .write("my sum.pl", perl)
        .run("hunt p 'my sum.pl'")
        .exits(2)
        .says("#!/usr/bin/env perl");
    let flag = refusal
        .err
        .split("write ")
        .nth(1)
        .and_then(|rest| rest.split(" in its place").next());
    desk.run(&format!("hunt p {} --no-corpus --cases 5", flag.unwrap()))
        .exits(0);
}
