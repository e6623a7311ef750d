//! Subtasks: in `problem.toml`, in exports, and in a Polygon package.

use crate::support::{ADDS, Desk, needs, sum_problem};

const GROUPS: &str = "reference = 'sum.py'
statement = 'statement.txt'
license = 'cc0'
rights_owner = 'Nobody'

[[group]]
name = 'short'
points = 30
bounds = { N = 3, A = '5..7' }

[[group]]
name = 'unique'
points = 70
rules = ['distinct A']
";

/// `wrong.py` passes only the second group, and `three.py` only the first.
fn problem() -> Desk {
    let desk = sum_problem(GROUPS);
    desk.write("p/statement.txt", "Add them.")
        .write("p/samples/1.in", "2\n1 2\n")
        .write("p/samples/1.out", "3\n")
        .write("three.py", format!("{ADDS}print(sum(numbers[:3]))"));
    desk
}

#[test]
fn gen_and_hunt_keep_to_a_group() {
    needs!("python3");
    let desk = problem();
    desk.run("gen p --group short --scale largest --shape highest --seed 1")
        .exits(0)
        .says("3\n7 7 7\n");
    desk.run("gen p --group none")
        .exits(2)
        .says("the problem has short, unique");
    let hunt = |flags: &str| {
        desk.run(&format!(
            "hunt p wrong.py --cases 200 --seed 1 --no-guidance {flags}"
        ))
    };
    hunt("").exits(1).says("2\n1 1\n");
    // The case that has just been stored is in neither group, and is no damage.
    hunt("--group unique").exits(0).never_says("corpus/");
    hunt("--group short").exits(1).says("2\n5 5\n");
}

#[test]
fn a_fault_in_a_group_is_shown_at_its_place() {
    for (group, words) in [
        ("name = 'a b'\npoints = 1", "must start with"),
        (
            "name = 'a'\npoints = 1\nbounds = { M = 1 }",
            "8:12: the description has no such name",
        ),
        (
            "name = 'a'\npoints = 1\nbounds = { N = 1e3 }",
            "give a whole number",
        ),
        (
            "name = 'a'\npoints = 1\nbounds = { N = '10..20' }",
            "in this group",
        ),
        (
            "name = 'a'\npoints = 1\nrules = ['sorted N']",
            "8:10: `N` is a single value",
        ),
        (
            "name = 'a'\npoints = 1\n[[group]]\nname = 'A'\npoints = 2",
            "an earlier group",
        ),
    ] {
        sum_problem(&format!("[[group]]\n{group}"))
            .run("gen p")
            .exits(2)
            .says(words);
    }
}

#[test]
#[ignore = "slow, so CI runs it"]
fn each_group_is_scored_here_and_in_every_export() {
    needs!("python3", "g++");
    let desk = problem();
    let scores = |line: &str| {
        Vec::from_iter(
            desk.run(line)
                .objects()
                .iter()
                .map(|own| own["score"].as_f64().unwrap()),
        )
    };
    assert_eq!(
        scores("judge p p/sum.py three.py wrong.py --json"),
        [100.0, 30.0, 70.0]
    );
    for (format, package) in [("kattis", "old"), ("kattis-2025", "new")] {
        desk.run(&format!(
            "export p {package} --format {format} --count 10 --against three.py --time 0.2"
        ))
        .exits(0);
        desk.run(&format!("judge {package}"))
            .exits(0)
            .says("2 as expected");
        assert_eq!(scores(&format!("judge {package} wrong.py --json")), [70.0]);
        desk.write(&format!("{package}/data/secret/short/a.in"), "1\n8\n")
            .write(&format!("{package}/data/secret/short/a.ans"), "8\n");
        desk.run(&format!("judge {package}"))
            .exits(1)
            .says("secret/short/a is illegal");
    }
    desk.run("export p dmoj --format dmoj --count 2").exits(0);
    assert_eq!(
        desk.read("dmoj/init.yml"),
        "test_cases:\n- points: 30\n  batched:\n  - {in: 1.in, out: 1.out}\n- points: 70\n  batched:\n  - {in: 2.in, out: 2.out}\n"
    );
}

#[test]
fn a_polygon_package_is_scored_by_its_policies_and_validated_by_group() {
    needs!("python3");
    let desk = Desk::new();
    let tests = [
        ("a", 4, 1),
        ("a", 6, 2),
        ("b", 0, 3),
        ("b", 0, 4),
        ("c", 0, 5),
    ];
    let mut listed = String::new();
    for (group, points, number) in tests {
        listed += &format!("<test method='manual' group='{group}' points='{points}'/>");
        desk.write(&format!("p/tests/0{number}"), format!("{number}\n"))
            .write(&format!("p/tests/0{number}.a"), "0\n");
    }
    let validator = "import sys\nexit(int(input()) > {'a': 2, 'b': 4, 'c': 5}[sys.argv[sys.argv.index('--group') + 1]])";
    desk.write("p/v.py", validator).write("p/main.py", "print(0)").write(
        "p/problem.xml",
        format!(
            "<problem><judging><testset name='tests'><tests>{listed}</tests><groups>
               <group name='a' points-policy='each-test'/>
               <group name='b' points='30' points-policy='complete-group'><dependencies><dependency group='c'/></dependencies></group>
               <group name='c' points='60' points-policy='complete-group'/>
             </groups></testset></judging><assets><validators><validator><source path='v.py'/></validator></validators>
             <solutions><solution tag='main'><source path='main.py'/></solution></solutions></assets></problem>"
        ),
    );
    for (failed, score) in [(0, 100.0), (1, 96.0), (3, 70.0), (5, 10.0)] {
        desk.write("a.py", format!("print(int(input() == '{failed}'))"));
        assert_eq!(desk.run("judge p a.py --json").json()["score"], score);
    }
    desk.run("judge p").exits(0);
    desk.write("p/tests/02", "3\n")
        .run("judge p")
        .exits(1)
        .says("the test 2 is illegal");
}
