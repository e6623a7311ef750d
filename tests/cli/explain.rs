//! Snapshots of the terminal views. `tests/browser` tests the page.

use insta::assert_snapshot;

use crate::support::{Desk, EAGER};

const ICE: &str = "2 2\n5 1 0 7\n3 2 0 4\n0 0 1 12\n6 0 8 2\n1 2\n";

fn view(line: &str, input: &str) -> String {
    let text = Desk::new().feed(line, input).exits(0).out;
    assert!(
        text.lines().all(|line| line.chars().count() <= 80) && !text.contains('\x1b'),
        "{text}"
    );
    text
}

#[test]
fn small_games_are_drawn_whole() {
    assert_snapshot!("blizzard", view("explain blizzard", EAGER));
    assert_snapshot!("firestorm", view("explain firestorm", ICE));
    assert_snapshot!(
        "overflow",
        view("explain blizzard", "3 1\n1 2 1\n1 0 2\n2 1 3\n3 1\n")
    );
}

#[test]
fn plain_boards_can_be_diffed() {
    assert_snapshot!("plain", view("explain firestorm --plain", ICE));
    assert!(view("explain firestorm --plain --step 2", ICE).starts_with("# round 2 rotate\n"));
}

#[test]
fn a_mistake_stands_beside_the_reference() {
    assert_snapshot!(
        "eager_stack",
        view("explain blizzard --mistake eager-stack", EAGER)
    );
    assert_snapshot!(
        "crash",
        view("explain blizzard --mistake one-marble-left", EAGER)
    );
    assert!(
        view(
            "explain blizzard --mistake struck-scored",
            "3 1\n0 0 0\n0 0 0\n0 0 0\n1 1\n"
        )
        .contains("does exactly the same")
    );
}

#[test]
fn long_games_are_summarized_and_large_boards_fit() {
    let long = format!(
        "2 30\n{}{}\n",
        "20 20 20 20\n".repeat(4),
        ["1"; 30].join(" ")
    );
    assert_snapshot!("summary", view("explain firestorm", &long));
    Desk::new()
        .feed("explain firestorm --step 31", &long)
        .exits(2)
        .says("this game has 30 rounds");
    for (problem, scale, seed) in [
        ("blizzard", "largest", 1),
        ("firestorm", "wide", 1),
        ("blizzard", "medium", 2),
        ("firestorm", "medium", 3),
    ] {
        let input = Desk::new()
            .run(&format!("gen {problem} --scale {scale} --seed {seed}"))
            .out;
        assert!(view(&format!("explain {problem}"), &input).lines().count() < 400);
        view(&format!("explain {problem} --step 1"), &input);
    }
}

#[test]
fn a_hunts_report_fits_about_one_screen() {
    let report = Desk::new()
        .feed(
            "shrink blizzard --mistake eager-stack --seed 1 --shrink-runs 0",
            EAGER,
        )
        .exits(1)
        .out;
    assert_snapshot!("report", report);
}

#[test]
fn a_page_replaces_only_a_page_and_goes_through_a_link() {
    let desk = Desk::new();
    desk.write("in.txt", EAGER)
        .write("a.py", "precious")
        .write("real.html", "");
    desk.run("hunt blizzard a.py --html a.py")
        .exits(2)
        .says("is not an earlier page");
    desk.run("explain blizzard in.txt --html a.py").exits(2);
    assert_eq!(desk.read("a.py"), "precious");
    desk.write("index.html", "<!doctype html>\n<title>mine</title>")
        .run("explain blizzard in.txt --html index.html")
        .exits(2);
    std::os::unix::fs::symlink("real.html", desk.path("link.html")).unwrap();
    for _ in 0..2 {
        desk.run("explain blizzard in.txt --html link.html")
            .exits(0);
    }
    assert!(
        desk.path("link.html").is_symlink()
            && desk.read("real.html").starts_with("<!doctype html>")
    );
}
