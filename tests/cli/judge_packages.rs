//! A Kattis, Polygon or Library Checker package as the problem.

use std::io::Write;

use zip::write::SimpleFileOptions;

use crate::support::{ADDS, Desk, needs};

const HUNT: &str = "--seed 1 --cases 500 --no-corpus --json";

/// Its validator wants a sum of more than 10, which no guess can know.
pub fn kattis(settings: &str) -> Vec<(String, String)> {
    let files = [
        ("problem.yaml", settings.to_owned()),
        ("data/sample/1.in", "3\n5 1 5\n".to_owned()),
        ("data/sample/1.ans", "11\n".to_owned()),
        ("data/secret/group/a.in", "2\n9 8\n".to_owned()),
        ("data/secret/group/a.ans", "17\n".to_owned()),
        ("data/secret/b.in", "5\n2 8 7 1 2\n".to_owned()),
        ("data/secret/b.ans", "20\n".to_owned()),
        (
            "input_validators/valid.py",
            format!("{ADDS}exit(42 if sum(numbers) > 10 else 43)"),
        ),
        (
            "submissions/accepted/sum.py",
            format!("{ADDS}print(sum(numbers))"),
        ),
        (
            "submissions/wrong_answer/set.py",
            format!("{ADDS}print(sum(set(numbers)))"),
        ),
    ];
    files.map(|(name, text)| (name.to_owned(), text)).into()
}

pub fn desk(files: &[(String, String)]) -> Desk {
    let desk = Desk::new();
    desk.write(
        "wrong.py",
        format!("{ADDS}print(sum(numbers) - (numbers[0] == 7))"),
    );
    for (name, text) in files {
        desk.write(&format!("p/{name}"), text);
    }
    desk
}

fn zipped(prefix: &str, files: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(format!("{prefix}{name}"), SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each submission's file name, its verdict, and whether that was expected.
pub fn verdicts(desk: &Desk, package: &str, status: i32) -> Vec<String> {
    let row = |row: &serde_json::Value| {
        let name = row["subject"].as_str().unwrap().rsplit('/').next().unwrap();
        format!(
            "{name} {} {}",
            row["verdict"].as_str().unwrap(),
            row["as_expected"]
        )
    };
    desk.run(&format!("judge {package} --json"))
        .exits(status)
        .objects()
        .iter()
        .map(row)
        .collect()
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_package_is_hunted_as_a_folder_or_a_zip_and_its_validator_has_the_last_word() {
    needs!("python3");
    let files = kattis("name: Sum");
    let desk = desk(&files);
    desk.write("flat.zip", zipped("", &files))
        .write("nested.zip", zipped("sum/", &files));
    for package in ["p", "flat.zip", "nested.zip"] {
        let found = desk
            .run(&format!("hunt {package} wrong.py {HUNT}"))
            .exits(1)
            .never_says("may be illegal")
            .json();
        assert_eq!(found["counterexample"]["input"], "2\n7 4\n");
    }
    assert_eq!(
        desk.list("p"),
        ["data", "input_validators", "problem.yaml", "submissions"]
    );
    desk.run("init p").exits(2).says("is a judge package");
    desk.run("export p out --format kattis")
        .exits(2)
        .says("a package already");
    desk.run("export p out --count 3").exits(0);
}

#[test]
fn judge_shows_each_verdict_that_is_not_the_expected_one() {
    needs!("python3");
    let desk = desk(&kattis(""));
    assert_eq!(
        verdicts(&desk, "p", 0),
        ["sum.py AC true", "set.py WA true"]
    );
    desk.write("p/submissions/wrong_answer/lucky.py", desk.read("wrong.py"))
        .write("p/submissions/accepted/other.cs", "")
        .write("p/submissions/accepted/lacks.py", "import no_such_module");
    assert_eq!(
        verdicts(&desk, "p", 1),
        [
            "lacks.py JE null",
            "other.cs JE null",
            "sum.py AC true",
            "lucky.py AC false",
            "set.py WA true"
        ]
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn the_checker_gets_its_flags_and_the_default_one_its_tolerance() {
    needs!("python3");
    let desk = desk(&kattis("validator_flags: float_absolute_tolerance 6"));
    assert_eq!(verdicts(&desk, "p", 1)[1], "set.py AC false");
    let checker = "import sys\nexit(42 if abs(int(input()) - int(open(sys.argv[2]).read())) <= int(sys.argv[4]) else 43)";
    desk.write("p/output_validators/near.py", checker);
    for (flag, status) in [(6, 1), (1, 0)] {
        desk.write(
            "p/problem.yaml",
            format!("validation: custom\nvalidator_flags: {flag}"),
        );
        desk.run("judge p").exits(status);
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_jury_that_fails_on_a_new_input_is_shown_and_does_not_stop_the_hunt() {
    needs!("python3");
    let desk = desk(&kattis("validation: custom"));
    let checker = "import sys\nassert open(sys.argv[1]).read().split()[1] != '7'\nexit(42 if input() == open(sys.argv[2]).read().strip() else 43)";
    desk.write("p/output_validators/check.py", checker)
        .write("p/submissions/accepted/a_broken.py", "def (")
        .write(
            "p/submissions/accepted/sum.py",
            format!("{ADDS}assert numbers[0] != 3\nprint(sum(numbers))"),
        );
    desk.run("hunt p wrong.py --seed 1 --cases 100 --no-corpus")
        .exits(2)
        .says("a_broken.py does not build here")
        .says("crashes on an input that the validator accepts")
        .never_says("counterspell_script");
    desk.write(
        "late.py",
        format!("{ADDS}print(sum(numbers) + (len(numbers) == 9 and numbers[0] == 2))"),
    );
    desk.run("hunt p late.py --seed 1 --cases 1000 --no-corpus")
        .exits(1)
        .says("crashes on an input")
        .says("those were not judged");
}

#[test]
fn what_cannot_be_done_is_named_at_once() {
    let refusals = [
        (
            "type: interactive",
            "interactive problems are not supported",
        ),
        (
            "validation: custom interactive",
            "interactive problems are not supported",
        ),
        ("validation: custom", "it has no output validator"),
        (
            "limits:\n  memory: lots",
            "memory limit is not a positive number",
        ),
        ("a: [", "problem.yaml"),
    ];
    for (settings, message) in refusals {
        desk(&kattis(settings)).run("info p").exits(2).says(message);
    }
    desk(&kattis(""))
        .write("p/input_validators/a.viva", "")
        .run("info p")
        .says("it needs VIVA");
}

#[test]
fn a_zip_cannot_write_outside_its_folder() {
    let desk = Desk::new();
    for prefix in ["../", "..\\", "a/../../"] {
        desk.write("p.zip", zipped(prefix, &kattis("")))
            .run("info p.zip")
            .exits(2)
            .says("outside its folder");
    }
    let many: Vec<_> = (0..20_001)
        .map(|name| (name.to_string(), String::new()))
        .collect();
    desk.write("p.zip", zipped("", &many))
        .run("info p.zip")
        .exits(2)
        .says("more than 20000 entries");
    desk.write("p.zip", "no zip")
        .run("info p.zip")
        .exits(2)
        .says("p.zip");
    assert_eq!(desk.list(""), ["p.zip", "tmp"]);
    assert_eq!(desk.list("tmp"), [""; 0]);
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_polygon_package_has_its_tests_generated() {
    needs!("python3");
    let source = |path| format!("<source path='{path}' type='python.3'/>");
    let settings = format!(
        "<problem><judging><testset name='tests'><time-limit>1000</time-limit><tests>
         <test method='manual' sample='true'/><test method='generated' cmd='gen 2'/><test method='generated' cmd='gen 2 | more 3'/>
         </tests></testset></judging><files><executables><executable>{}</executable><executable>{}</executable></executables></files>
         <assets><checker>{}</checker><validators><validator>{}</validator></validators><solutions>
         <solution tag='wrong-answer'>{}</solution><solution tag='main'>{}</solution></solutions></assets></problem>",
        source("files/gen.py"), source("files/more.py"), source("files/check.py"), source("files/valid.py"), source("solutions/set.py"), source("solutions/sum.py")
    );
    let desk = desk(&[]);
    desk.write("p/problem.xml", settings)
        .write("p/tests/01", "3\n5 1 9\n")
        .write(
            "p/files/gen.py",
            "import sys\nn = int(sys.argv[1])\nprint(n)\nprint(*[6] * n)",
        )
        .write(
            "p/files/more.py",
            "import sys\nn = int(input()) + int(sys.argv[1])\nprint(n)\nprint(*[6] * n)",
        )
        .write(
            "p/files/check.py",
            "import sys\nexit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
        )
        .write(
            "p/files/valid.py",
            format!("{ADDS}assert sum(numbers) > 10"),
        )
        .write("p/solutions/sum.py", format!("{ADDS}print(sum(numbers))"))
        .write(
            "p/solutions/set.py",
            format!("{ADDS}print(sum(set(numbers)))"),
        );
    assert_eq!(
        verdicts(&desk, "p", 0),
        ["sum.py AC true", "set.py WA true"]
    );
    desk.write("short.py", format!("{ADDS}print(sum(numbers[:4]))"));
    desk.run("judge p short.py").exits(1).says("expected  30");
    assert_eq!(
        desk.run(&format!("hunt p wrong.py {HUNT}")).exits(1).json()["counterexample"]["input"],
        "2\n7 4\n"
    );
}

#[test]
#[ignore = "slow, so CI runs it"]
fn a_problem_of_library_checker_gets_its_parameters() {
    needs!("g++");
    let program = |body: &str| {
        format!("#include <stdio.h>\n#include \"../params.h\"\nint main() {{ {body} }}")
    };
    let desk = desk(&[]);
    desk.write("common/testlib.h", "")
        .write("p/info.toml", "timelimit = 1.0\n[[tests]]\nname = 'most.cpp'\nnumber = 1\n[[solutions]]\nname = 'zero.cpp'\nexpect = 'WA'\n[params]\nMOST = 7")
        .write("p/gen/most.cpp", program("printf(\"%lld\\n\", MOST);"))
        .write("p/sol/correct.cpp", program("putchar(getchar());"))
        .write("p/sol/zero.cpp", program("putchar('0');"))
        .write("p/verifier.cpp", "int main() {}")
        .write("p/checker.cpp", "#include <stdio.h>\nint main(int, char **v) { return fgetc(fopen(v[2], \"r\")) != '7'; }");
    assert_eq!(
        verdicts(&desk, "p", 0),
        ["correct.cpp AC true", "zero.cpp WA true"]
    );
    desk.run("judge p p/sol/zero.cpp").exits(1).says("WA");
    // The checker knows only the answer to the package's one test.
    desk.run("hunt p p/sol/zero.cpp --no-corpus")
        .exits(1)
        .says("expected  7");
    desk.write("p/checker.cpp", "int main() { return 1; }")
        .run("hunt p p/sol/zero.cpp --no-corpus")
        .exits(2)
        .says("rejects the reference's own answer");
}

#[test]
#[ignore = "slow, so CI runs it"]
fn our_own_exports_open_and_give_the_same_verdicts() {
    needs!("g++", "python3");
    let desk = Desk::new();
    for (format, package) in [("kattis", "old"), ("kattis-2025", "new.zip")] {
        let against = "--against @pair-sum/wrong.py";
        desk.run(&format!(
            "export @pair-sum {package} --format {format} --count 4 {against}"
        ))
        .exits(0);
        assert_eq!(
            verdicts(&desk, package, 0),
            ["reference.py AC true", "wrong.py WA true"]
        );
    }
}
