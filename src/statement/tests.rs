use std::time::Duration;

use unicode_normalization::UnicodeNormalization;

use super::{MOST_BYTES, Statement};
use crate::format::{Evidence, Inferred, infer};

fn seed(name: &str) -> Statement {
    let path = format!(
        "{}/fuzz/corpus/statement/seed-{name}",
        env!("CARGO_MANIFEST_DIR")
    );
    Statement::read(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn described(statement: &Statement) -> Inferred {
    let examples = Vec::from_iter(statement.samples.iter().map(|(input, _)| input.as_str()));
    infer(Evidence {
        examples: &examples,
        statement: Some(statement),
        ..Evidence::default()
    })
    .unwrap()
}

/// Samples are parted by `|`, and their lines by `/`.
fn read(text: &str, samples: &str) -> Inferred {
    let fenced = samples
        .split('|')
        .map(|own| format!("```input\n{}\n```\n", own.replace('/', "\n")));
    described(
        &Statement::read(&format!("{text}\n## Output\n{}", String::from_iter(fenced))).unwrap(),
    )
}

/// All of it must be understood, and give this description.
#[track_caller]
fn check(text: &str, samples: &str, description: &str) {
    let inferred = read(text, samples);
    assert_eq!(
        (inferred.text.trim_end(), inferred.unread),
        (description, Vec::new())
    );
}

#[test]
fn markdown_gives_the_layout_bounds_rules_and_limits() {
    let statement = seed("markdown");
    assert_eq!(
        (statement.time, statement.megabytes),
        (Some(Duration::from_secs(3)), Some(1024))
    );
    assert_eq!(statement.samples[0].1.as_deref(), Some("12\n"));
    let inferred = described(&statement);
    assert_eq!(
        inferred.text,
        "N in 2..2*10^5\nN-1 lines: u in 1..N-1, v in u+1..N, w in -10^9..10^9\ntree (u, v)\n"
    );
    assert_eq!((inferred.unread.len(), inferred.unknown_limits), (0, None));
}

#[test]
fn a_saved_page_gives_the_same_however_its_formulas_are_drawn() {
    let statement = seed("page");
    assert_eq!(
        statement.samples,
        [(
            "2\n3\n4 1 9\n4\n8 2 7 5\n".to_owned(),
            Some("NO\nYES\n".to_owned())
        )]
    );
    assert_eq!(
        (statement.time, statement.megabytes, statement.ignores_case),
        (Some(Duration::from_secs(1)), Some(256), true)
    );
    let inferred = described(&statement);
    assert_eq!(
        inferred.text,
        "t in 1..10^4\nt times:\n    n in 1..2*10^5\n    sum of n <= 2*10^5\n    n of a in 0..10^6\n    distinct a\n"
    );
    assert_eq!(inferred.unread, [""; 0]);
}

#[test]
fn korean_prose_bounds_fields_that_it_does_not_name() {
    let statement = seed("korean");
    assert_eq!(
        (statement.time, statement.megabytes, statement.tolerance),
        (Some(Duration::from_secs(2)), Some(128), Some(1e-4))
    );
    assert_eq!(
        described(&statement).text,
        "N in 1..10^5, 2..50 chars of S in \"a-z\"\nN lines: A in 1..1000\n"
    );
}

#[test]
fn korean_in_separate_letters_is_the_same() {
    let text = String::from_iter("## 입력\nN은 70 이하의 자연수이다.\n".nfd());
    check(&text, "3|7", "N in 1..70");
}

#[test]
fn latex_is_read_without_its_comments() {
    let statement = seed("latex");
    assert!(statement.has_several_answers);
    assert_eq!(
        described(&statement).text,
        "r in 1..1000, c in 1..1000\nr lines: c chars of S in \".#\"\n"
    );
}

#[test]
fn pasted_text_gets_its_exponents_back_and_shows_what_was_not_understood() {
    let statement = seed("pasted");
    assert_eq!(
        statement.samples[1],
        ("5 1\n2 2 7 1 3\n".to_owned(), Some("7\n".to_owned()))
    );
    let inferred = described(&statement);
    assert!(
        statement.lost_exponents
            && inferred
                .text
                .starts_with("n in 1..2*10^5, k in 1..n\nn of a in 1..10^9\n"),
        "{}",
        inferred.text
    );
    assert_eq!(
        inferred.unread,
        ["It is guaranteed that the array is a staircase."]
    );
    let drawn = "Constraints\n1≤N≤10 \n5\n \n1≤A \ni\n\u{200b}\n ≤10 \n9\n \nInput\nN\nA \n1\n\u{200b}\n  … A \nN\n\u{200b}\n \n";
    check(drawn, "3/5 1 8|2/7 7", "N in 1..10^5\nN of A in 1..10^9");
}

#[test]
fn each_kind_of_constraint_is_read() {
    let rows = [
        (
            "$1 \\le K \\le N \\le 50$",
            "$K$ $N$",
            "2 5|1 1",
            "K in 1..50, N in K..50",
        ),
        (
            "$1 \\le A, B$\n- $AB \\le 1{,}000$",
            "$A$ $B$",
            "2 5|1 1",
            "A in 1..1000, B in 1..1000\nA*B <= 1000",
        ),
        (
            "$0 < x < 1.5 \\times 10^3$",
            "$x$",
            "2.50|7.25",
            "x in 0.01..1499.99",
        ),
        ("$0 \\le N < 10^{1000}$", "$N$", "12|7", "N in 0..10^1000-1"),
        (
            "$N$ is a prime between $2$ and $10^9$.",
            "$N$",
            "13|7",
            "N in 2..10^9\nprime N",
        ),
        (
            "$S$ is `left` or `right`.",
            "$S$",
            "left",
            "S in \"left\" | \"right\"",
        ),
        (
            "$S$ is a string of length $4$ consisting of `0` and `1`.",
            "$S$",
            "1101|1000",
            "4 chars of S in \"01\"",
        ),
        (
            "$1 \\le N \\le 9$\n- $1 \\le A_1 < A_2 < \\dots < A_N \\le 99$",
            "$N$\n\n$A_1$ $\\dots$ $A_N$",
            "3/1 5 8|2/3 4",
            "N in 1..9\nN of A in 1..99\nincreasing A",
        ),
        (
            "$2 \\le N \\le 9$\n- $1 \\le P_i < i$",
            "$N$\n\n$P_2$ $\\dots$ $P_N$",
            "4/1 1 3|3/1 2",
            "N in 2..9\nN-1 of P in 1..index+2-1",
        ),
    ];
    for (constraints, format, samples, description) in rows {
        check(
            &format!("## Constraints\n- {constraints}\n## Input\n{format}\n"),
            samples,
            description,
        );
    }
}

#[test]
fn the_statement_chooses_among_layouts_that_fit_the_samples() {
    let text = "## Constraints\n- $1 \\le N, M \\le 9$\n- $0 \\le A_i \\le 5$\n## Input\n$N$ $M$\n\n$A_1$ $\\dots$ $A_N$\n";
    check(text, "3 3/1 5 2", "N in 1..9, M in 1..9\nN of A in 0..5");
    let queries = "## Statement\n- `1 x`: add it.\n- `2 l r`: ask.\n## Constraints\n- $1 \\le Q \\le 9$\n- $1 \\le x \\le 70$\n- $1 \\le l \\le r \\le Q$\n## Input\n$Q$\n";
    check(
        queries,
        "4/1 50/2 1 3/1 7/2 2 2",
        "Q in 1..9\nQ lines, one of:\n    1, x in 1..70\n    2, l in 1..Q, r in l..Q",
    );
}

#[test]
fn bounds_that_depend_on_the_kind_of_a_query_go_to_its_form() {
    let text = "## Constraints\n- $1 \\le Q \\le 9$\n- $T_i$ is $1$ or $2$.\n- If $T_i = 1$, $1 \\le A_i < B_i \\le 70$.\n- If $T_i = 2$, $A_i = 0$ and $0 \\le B_i \\le 5$.\n\
                ## Input\n$Q$\n\n$T_1$ $A_1$ $B_1$\n\n$\\vdots$\n\n$T_Q$ $A_Q$ $B_Q$\n";
    let description = "Q in 1..9\nQ lines, one of:\n    1, A in 1..69, B in A+1..70\n    2, A2 in 0..0, B2 in 0..5";
    check(text, "4/1 5 9/2 0 3/1 7 8/2 0 1|2/1 1 2/2 0 0", description);
}

#[test]
fn many_large_grids_keep_their_bounds_and_labels_are_not_indices() {
    let text = "## Input\nThe first line has $t$ ($1 \\le t \\le 10^5$). Each test starts with $n$, $m$, $v_p$ and $v_d$ \
                ($1 \\le n, m \\le 2000$, $1 \\le v_p \\le 70$, $0 \\le v_d \\le 90$). Then come $n$ lines of $m$ characters.";
    let inferred = read(text, "2/2 3 5 7/#../.../3 2 9 1/../#./..");
    assert!(
        inferred
            .text
            .contains("n in 1..2000, m in 1..2000, v in 1..70, v2 in 0..90\n"),
        "{}",
        inferred.text
    );
}

#[test]
fn a_guarantee_anywhere_is_shown_and_a_subtask_is_no_bound() {
    let text = "## 입력\n첫째 줄에 𝑁이 주어진다.\n## 출력\n항상 답이 있는 경우만 입력으로 주어진다.\n## 제한\n- 1 ≤ 𝑁 ≤ 5,000\n## 서브태스크 1 (10점)\n제한\n- N ≤ 10\n";
    let inferred = read(text, "3|7");
    assert_eq!(
        (inferred.text.as_str(), inferred.unread),
        (
            "N in 1..5000\n",
            vec!["항상 답이 있는 경우만 입력으로 주어진다.".to_owned()]
        )
    );
}

#[test]
fn a_pasted_explanation_is_no_part_of_an_answer() {
    let text = "Input\n0≤N<230\nOutput\nSample Input 1\n5\nSample Output 1\n2\nYes\nChoose \n4.\nSample Input 2\n6\nSample Output 2\n9\nIt may not fit in\n32 bits.";
    let statement = Statement::read(text).unwrap();
    assert_eq!(
        Vec::from_iter(statement.samples.iter().flat_map(|(_, answer)| answer)),
        ["2\nYes\n", "9\n"]
    );
    assert_eq!(described(&statement).text, "N in 0..1073741823\n");
}

#[test]
fn a_rule_for_a_diagonal_is_shown_and_one_such_answer_is_one_of_several() {
    let text = "## Constraints\n- $2 \\le N \\le 9$\n- $A_{i,i}$ is `-`.\n- $A_{i,j}$ is `W` or `L` if $i \\ne j$.\n## Input\n$N$\n\n$A_{1,1} \\dots A_{N,N}$\n";
    assert_eq!(
        read(text, "2/-W/L-|3/-WW/L-W/LL-").unread,
        ["A_{i,i} is `-`."]
    );
    let several = |output: &str| {
        Statement::read(&format!("{text}## Output\n{output}"))
            .unwrap()
            .has_several_answers
    };
    assert!(
        several("If there is such an $M$, print such an $M$.") && !several("Print one integer.")
    );
}

#[test]
fn what_is_half_understood_or_contradicted_widens_nothing() {
    for constraint in [
        "1 \\le K \\le 10^9 \\log N",
        "1 \\le K \\le \\sqrt{N}",
        "100 \\le K \\le 10^9",
    ] {
        let inferred = read(
            &format!("## Constraints\n- $1 \\le N \\le 50$\n- ${constraint}$\n## Input\n$N$ $K$\n"),
            "30 2|17 3",
        );
        assert!(
            inferred.text.starts_with("N in 1..50, ") && !inferred.text.contains("10^9"),
            "{}",
            inferred.text
        );
        assert!(
            inferred.unread.len() == 1 && inferred.unknown_limits.is_some(),
            "{constraint}"
        );
    }
}

#[test]
fn what_is_no_statement_is_refused_with_its_cause() {
    let rows = [
        (String::new(), "empty"),
        ("<div>".repeat(2000), "nested"),
        ("## 制約\n## 入力\nN\n".to_owned(), "English and Korean"),
        (
            "This is an interactive problem.\n## Input\nN".to_owned(),
            "interactive",
        ),
        ("x".repeat(MOST_BYTES + 1), "4 MiB"),
        ("## Input\nword ".repeat(30_000), "bytes of text"),
        ("<div>".repeat(70_000), "tags"),
    ];
    for (text, cause) in rows {
        let error = Statement::read(&text).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
