//! Marks each `source() % modulus` in C or C++ text, so that a steered draw knows its real range.
//!
//! `rand() % 10` has ten outcomes, but a bare `rand()` has two thousand million, and most edits of such a number change
//! nothing or everything.

use super::language::Kind;
use super::syntax::{Node, Syntax, edited};

/// The same program, with `counterspell_remainder(source(), modulus)` wherever that surely means the same.
pub fn marked(source: &str) -> String {
    let (syntax, mut edits) = (Syntax::parse(source, Kind::Cpp), Vec::new());
    for remainder in syntax.nodes_of(&["binary_expression"]) {
        let [call, operator, modulus] = remainder.children().collect::<Vec<_>>()[..] else {
            continue;
        };
        let is_plain_name = |function: Node| {
            function.kind() == "identifier" || function.text().starts_with("std::")
        };
        let is_doubtful = |node: Node| node.kind() == "ERROR" || node.text().is_empty();
        if operator.kind() == "%"
            && call.child("function").is_some_and(is_plain_name)
            && call
                .child("arguments")
                .is_some_and(|list| list.parts().count() == 0)
            && !modulus.descendants().any(is_doubtful)
        {
            let (start, end) = (call.span().start, modulus.span().end);
            edits.extend([
                (start..start, "counterspell_remainder("),
                (operator.span(), ","),
                (end..end, ")"),
            ]);
        }
    }
    edited(source, edits)
}

#[test]
fn only_whole_remainders_of_a_call_are_marked() {
    let changed = [
        ("n = rand() % 10 + 1;", "n = M(rand() , 10) + 1;"),
        (
            "x = a - std::rand()%(b-a+1);",
            "x = a - M(std::rand(),(b-a+1));",
        ),
        ("x = rand() % k--;", "x = M(rand() , k--);"),
        ("f(v[rng()%v.size()]);", "f(v[M(rng(),v.size())]);"),
        ("x = rng()%(int)p->n*2;", "x = M(rng(),(int)p->n)*2;"),
        (
            "x = rng()%(1+rng()%1'000);",
            "x = M(rng(),(1+M(rng(),1'000)));",
        ),
        (
            "#define R(n) (rand()%(n))\nint x;",
            "#define R(n) (M(rand(),(n)))\nint x;",
        ),
    ];
    for (source, wanted) in changed {
        assert_eq!(
            marked(source).replace("counterspell_remainder", "M"),
            wanted
        );
    }
    let unchanged = [
        "x = 3 * rand() % 7;",
        "x = (int)rng() % 7;",
        "x = -rng() % 7;",
        "x = v.size() % 2 + p->f() % 2;",
        "x = rand() % (é",
        "puts(\"= rand() % 2\"); // = rand() % 2\n/* = rand() % 2 */ '\\",
    ];
    for source in unchanged {
        assert_eq!(marked(source), source);
    }
}
