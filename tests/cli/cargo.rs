//! A Rust user's workspace, under `cargo test` and `cargo counterspell`.

use std::path::Path;
use std::process::Command;

use crate::support::Desk;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// `parts` has no checks, and does not know the library. `app` has a build script, a binary and a C library beside `tests`.
fn workspace(name: &str, tests: &str) -> Desk {
    let package = |name| format!("[package]\nname = '{name}'\nedition = '2024'\n");
    let app = format!(
        "[lib]\ncrate-type = ['lib', 'cdylib']\n[dependencies]\nparts.path = '../parts'\n\
         [dev-dependencies]\ncounterspell = {{ package = 'counterspell-check', path = '{ROOT}/crates/check' }}"
    );
    let parts = r#"
        use std::hint::black_box;
        #[inline(never)] pub fn has_word(text: &str) -> bool { text.split(' ').any(|word| word == "Content-Length:") }
        #[inline(never)] pub fn has_magic(bytes: &[u8]) -> bool {
            bytes.len() > 8 && black_box(u32::from_be_bytes(bytes[2..6].try_into().unwrap())) == 0xdead_beef
        }
        #[inline(never)] pub fn is_pair(a: u64, c: char) -> bool { black_box(a) == 123_456_789_012 && black_box(c) == '\u{10a3f}' }
        #[test] fn needs_no_check() { panic!() }"#;
    let desk = Desk::new();
    desk.write(
        "Cargo.toml",
        format!("[workspace]\nmembers = ['{name}', 'parts']\nresolver = '3'"),
    )
    .write(
        "Cargo.lock",
        std::fs::read(format!("{ROOT}/Cargo.lock")).unwrap(),
    )
    .write("parts/Cargo.toml", package("parts"))
    .write("parts/src/lib.rs", parts)
    .write(&format!("{name}/Cargo.toml"), package(name) + &app)
    .write(&format!("{name}/build.rs"), "fn main() {}")
    .write(
        &format!("{name}/src/main.rs"),
        "fn main() { parts::has_word(&std::env::args().collect::<String>()); }",
    )
    .write(
        &format!("{name}/src/lib.rs"),
        format!("#![cfg(test)]\nuse counterspell::same;\n{tests}"),
    );
    desk
}

/// The exit status, and all that was printed. The tests share their builds of the library.
fn cargo(desk: &Desk, arguments: &str) -> (i32, String) {
    let binaries = Path::new(env!("CARGO_BIN_EXE_cargo-counterspell"))
        .parent()
        .unwrap();
    let output = Command::new(env!("CARGO"))
        .args(arguments.split(' '))
        .current_dir(desk.path(""))
        .env(
            "PATH",
            format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()),
        )
        .env(
            "CARGO_TARGET_DIR",
            format!("{}/users", env!("CARGO_TARGET_TMPDIR")),
        )
        .envs([
            ("CARGO_NET_OFFLINE", "true"),
            ("COUNTERSPELL_SEED", "1"),
            ("RUST_BACKTRACE", "0"),
        ])
        .output()
        .unwrap();
    let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[track_caller]
fn assert_ends(ran: (i32, String), status: i32, parts: &[&str]) {
    assert_eq!(ran.0, status, "{}", ran.1);
    for part in parts {
        assert!(ran.1.contains(part), "no {part:?} in:\n{}", ran.1);
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_guided_run_finds_what_a_blind_one_cannot_and_cargo_test_replays_it() {
    let tests = r#"
        #[test] fn wrong_word() { same!(|_| false, parts::has_word) }
        #[test] fn wrong_magic() { same!(|_| false, parts::has_magic) }
        #[test] fn wrong_pair() { same!(|_, _| false, parts::is_pair, cases = 5) }
        #[test] fn wrong_abort() { same!(|_: u32| (), |x| if x == 987_654_321 { std::process::abort() }) }
        #[test] fn wrong_overflow() { same!(|x: u64| x, |x| if x == 555_444_333_222 { x * x; x } else { x }) }
        #[test] fn right() { same!(|text: &str| text.trim_start().trim_end(), str::trim) }
        #[test] fn plain() {}"#;
    let pools = format!(
        "{}/users/*/counterspell/pools/guided",
        env!("CARGO_TARGET_TMPDIR")
    );
    let in_shell = |script: String| {
        Command::new("sh")
            .args(["-c", &script])
            .status()
            .unwrap()
            .success()
    };
    assert!(in_shell(format!("rm -rf {pools}")));
    let desk = workspace("guided", tests);
    assert_ends(cargo(&desk, "test -p guided --lib"), 0, &["7 passed"]);

    let inputs = [
        "input  \"Content-Length:\"",
        "input  [0, 0, 222, 173, 190, 239, 0, 0, 0]",
        "input  (123456789012, '\\u{10a3f}')",
        "input  987654321",
        "input  555444333222",
    ];
    let found = [
        &inputs[..],
        &["with overflow", "5 tests with checks, 5 failed"],
    ]
    .concat();
    assert_ends(cargo(&desk, "counterspell wrong --time 120"), 1, &found);
    assert_ends(
        cargo(&desk, "test -p guided --lib"),
        101,
        &[&inputs[..], &["2 passed; 5 failed"]].concat(),
    );

    assert_ends(
        cargo(&desk, "counterspell right --time 0.5"),
        0,
        &["ok      right: ", " edges", "1 test with checks"],
    );
    assert!(in_shell(format!("ls {pools}/guided.right/* >/dev/null")));
    assert_ends(
        cargo(&desk, "counterspell plain"),
        2,
        &["no test whose name contains `plain` has a check"],
    );
    assert_ends(
        cargo(&desk, "counterspell -p none"),
        2,
        &["cargo could not build"],
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_tests_beside_a_crash_and_a_hang_run_once() {
    let tests = r#"
        fn note() {
            use std::io::Write;
            std::fs::File::options().append(true).open("runs").unwrap().write_all(b"ran ").unwrap()
        }
        #[test] fn a() { note() }
        #[test] fn b() { same!(|_: u32| (), |x| if x > 1000 { std::process::abort() }) }
        #[test] fn c() { same!(|_: u8| (), |x| while std::hint::black_box(x > 200) {}, timeout = std::time::Duration::from_millis(200)) }
        #[test] fn d() { same!(|_: &[u8]| 0, |bytes| if bytes.len() == 1 { unsafe { *bytes.get_unchecked(1) } } else { 0 }) }
        #[test] fn e() { note() }"#;
    for threads in [1, 5] {
        let desk = workspace("fatal", tests);
        desk.write("fatal/runs", "");
        let ran = cargo(
            &desk,
            &format!("test -p fatal --lib -- --test-threads {threads}"),
        );
        assert_ends(
            ran,
            101,
            &[
                "input  1001\n",
                "input  201\n",
                "input  [0]\n",
                "2 passed; 3 failed",
            ],
        );
        assert_eq!(desk.read("fatal/runs"), "ran ran ");
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_wrong_use_gets_a_message_that_says_what_to_do() {
    for (check, advice) in [
        ("same!(u8::count_ones)", "takes two functions"),
        (
            "same!(|a| a, |a| a)",
            "give types to the arguments of one closure",
        ),
        (
            "same!(|a: u8, b| a, u8::min)",
            "give a type to each argument",
        ),
        (
            "same!(u8::min, u8::max, 100)",
            "settings such as `cases = 100`",
        ),
        (
            "same!(five, five); fn five(_: u8, _: u8, _: u8, _: u8, _: u8) {}",
            "one to four arguments",
        ),
        (
            "same!(raw, raw); unsafe fn raw(_: u8) {}",
            "wrap it in a closure",
        ),
        (
            "same!(u8::min, u8::count_ones)",
            "the same number and types",
        ),
        (
            "same!(u8::count_ones, u16::count_ones)",
            "the same number and types",
        ),
        ("same!(|a: u8| a, |a| a.to_string())", "add `compare = "),
        (
            "#[derive(Debug)] struct Own; same!(|_: &Own| 0, |_| 0)",
            "serde's `Serialize` and `Deserialize`",
        ),
        (
            "same!(|_: &[&str]| 0, |_| 0)",
            "closures that take other types",
        ),
        (
            "same!(|_: Option<&str>| 0, |_| 0)",
            "closures that take other types",
        ),
        (
            "same!(u8::count_ones, generic); fn generic(_: impl Copy) {}",
            "wrap_a_generic_function_in_a_closure",
        ),
        ("counterspell::any::<u8>().holds(|a| *a)", "return a `bool`"),
    ] {
        let desk = workspace("misuse", &format!("#[test] fn check() {{ {check}; }}"));
        assert_ends(
            cargo(&desk, "test -p misuse --lib --no-run"),
            101,
            &[advice],
        );
    }
}
