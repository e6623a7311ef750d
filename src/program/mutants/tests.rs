use super::*;
use crate::program::language::Kind;

fn in_words(source: &str, kind: Kind) -> Vec<String> {
    edits(source, kind)
        .iter()
        .map(|edit| format!("{}: {}", edit.line, edit.in_words()))
        .collect()
}

fn assert_lists(source: &str, kind: Kind, wanted: &[&str], unwanted: &[&str]) {
    let all = in_words(source, kind);
    for edit in wanted {
        assert!(
            all.iter().any(|own| own == edit),
            "{edit} is not in {all:#?}"
        );
    }
    for edit in unwanted {
        assert!(
            !all.iter().any(|own| own.starts_with(edit)),
            "{edit} is in {all:#?}"
        );
    }
}

const CPP: &str = "#define rep(i, n) for (int i = 0; i < (n); i++)
int a[1000]; // a < b
int main() {
    int n, m; string s;
    cin >> n >> m >> s;
    long long best = 0;
    rep(j, n - 1) if (a[j] < m && n > 0) best = max(best, n * m);
    { int hidden = 2; }
    cout << best << \"a < b\";
}
";

#[test]
fn cpp_has_each_kind_of_edit_and_none_in_comments_strings_or_input() {
    let wanted = [
        "2: 1000 to 500",
        "2: int to long long",
        "6: long long to int",
        "7: n - 1 to n",
        "7: < to <=",
        "7: j to j + 1",
        "7: m to j",
        "7: max to min",
        "7: n to 1LL * n",
        "7: a[j] < m && n > 0 to n > 0",
        "7: a[j] < m && n > 0 to true",
        "7: drop best = max(best, n * m);",
    ];
    assert_lists(
        CPP,
        Kind::Cpp,
        &wanted,
        &[
            "2: <",
            "3:",
            "5:",
            "7: m to s",
            "7: m to a",
            "9: <",
            "9: best to hidden",
        ],
    );
}

#[test]
fn only_sizes_and_types_need_a_build_of_their_own() {
    let own: Vec<Edit> = edits(CPP, Kind::Cpp)
        .into_iter()
        .filter(Edit::needs_own_build)
        .collect();
    assert!(own.iter().any(|edit| edit.old == "1000") && own.iter().any(|edit| edit.old == "int"));
    assert!(own.iter().all(|edit| edit.line != 7), "{own:#?}");
}

#[test]
fn python_names_are_swapped_only_for_those_that_are_used_alike() {
    let source = "n, k = map(int, input().split())\na = list(range(n))\nfor i in range(1, n):\n    if a[i] >= k or not k:\n        break\nlater = 0\n";
    let wanted = [
        "3: n to k",
        "3: 1 to 0",
        "3: n to n + 1",
        "4: >= to >",
        "4: or to and",
        "4: not k to k",
        "5: break to continue",
        "5: drop break",
    ];
    assert_lists(
        source,
        Kind::Python,
        &wanted,
        &["4: k to a", "4: k to later", "3: i to", "1: n to"],
    );
}

#[test]
fn java_keeps_the_assignments_that_its_compiler_insists_on() {
    let source = "class Main { static int f(int a, int b) {\nint c;\nc = Math.min(a, b);\na += c * b;\nreturn a; } }";
    assert_lists(
        source,
        Kind::Java,
        &[
            "3: min to max",
            "4: drop a += c * b;",
            "4: c to 1L * c",
            "2: int to long",
        ],
        &["3: drop", "3: c to"],
    );
}

#[test]
fn no_edit_in_a_switch_changes_the_type_of_the_unedited_value() {
    let source = "typedef long double ld; int main() { ld d; unsigned u; int a, b;\ncin>>a>>b;\nlong long h = a - b;\nauto x = a * b; }";
    assert_lists(
        source,
        Kind::Cpp,
        &["3: a to b"],
        &["2:", "3: a to d", "3: a to u"],
    );
    let wider = edits(source, Kind::Cpp)
        .into_iter()
        .find(|edit| edit.new == "1LL * a");
    assert!(wider.unwrap().needs_own_build());
}

#[test]
fn edits_that_a_compiler_would_refuse_without_naming_them_are_not_made() {
    let java = "class Main { static final int UP = 0;\nstatic int f(int n) { while (true) {\nif (n > 9) return n; } } }";
    assert_lists(java, Kind::Java, &["1: 0 to 1", "3: > to >="], &["2: true"]);
    assert!(
        edits(java, Kind::Java)
            .iter()
            .all(|edit| edit.line > 1 || edit.needs_own_build())
    );
    let python = "a = b = 0\nc: int = 0\na = c\n";
    assert_lists(
        python,
        Kind::Python,
        &["3: = to +="],
        &["1: = to", "2: = to"],
    );
}

#[test]
fn a_compilers_message_blames_the_mutants_on_its_lines() {
    let source = "int main() {\n  int n = 3;\n  if (n < 5) return n;\n}\n";
    let all = edits(source, Kind::Cpp);
    let switched = Switched::write(source, Kind::Cpp, &all);
    let blamed = |code: &str| {
        let line = switched
            .text
            .lines()
            .position(|line| line.contains(code))
            .unwrap()
            + 1;
        let blamed = switched.blamed_by(
            &format!("other.h:1:1: note\na.cpp:{line}:7: error: no"),
            "a.cpp",
        );
        blamed
            .into_iter()
            .map(|index| all[index].in_words())
            .collect::<Vec<_>>()
    };
    assert_eq!(blamed("n <= 5"), ["< to <="]);
    assert!(blamed("(3)").iter().all(|edit| edit.starts_with("3 to")) && blamed("(3)").len() > 1);
    assert!(blamed("int main").is_empty());
}

#[test]
fn a_diff_has_the_whole_lines() {
    let source = "x = 1\r\nif x < 2: y = 'é'\r\n";
    let edit = edits(source, Kind::Python)
        .into_iter()
        .find(|edit| edit.new == "<=")
        .unwrap();
    assert_eq!(
        edit.diff(source),
        (
            "if x < 2: y = 'é'".to_owned(),
            "if x <= 2: y = 'é'".to_owned()
        )
    );
}
