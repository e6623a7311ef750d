//! `solve`, `validate`, `gen` and `info`, on input as people save it.

use crate::support::{Desk, EAGER, Ran};

#[test]
fn input_as_people_save_it_gives_the_same_answer() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let windows = format!("\u{feff}{}", EAGER.replace('\n', "\r\n"));
    let spaces = ["\t", "  ", "\u{a0}", "\u{3000}", " \u{200b}", "\u{200b}"]
        .map(|space| EAGER.replace(' ', space));
    let line_ends = ["\r", " \n", "\n\n", "\n\u{200b}\n"].map(|end| EAGER.replace('\n', end));
    let texts = spaces
        .into_iter()
        .chain(line_ends)
        .chain([windows.clone(), EAGER.trim_end().to_owned()])
        .map(String::into_bytes);
    for bytes in texts.chain([
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
    ]) {
        let ran = Desk::new().feed("solve blizzard", &bytes).exits(0);
        assert_eq!((&*ran.out, &*ran.err), ("28\n", ""), "{bytes:?}");
    }
    Desk::new()
        .feed("solve blizzard", utf16(EAGER, u16::to_le_bytes))
        .exits(2)
        .says("UTF-16 without a byte-order mark");
}

#[test]
fn captions_are_skipped_aloud() {
    let text = format!("예제 입력 1\n{EAGER}\noutput : 97\n");
    for bytes in [text.as_bytes(), &encoding_rs::EUC_KR.encode(&text).0] {
        let ran = Desk::new()
            .feed("solve 21611 -", bytes)
            .exits(0)
            .says("`예제 입력 1` on line 1")
            .says("`output : 97` on line 10");
        assert_eq!(ran.out, "28\n");
    }
}

#[test]
fn an_illegal_input_is_blamed_at_its_place() {
    let cases = [
        (
            "blizzard",
            "3 1\n0 0 0\n1 0 2\n0 0 3\n1 1\n",
            "4:1: marbles must leave no gap",
        ),
        (
            "blizzard",
            "3 1\n0 0 0\n1 0 1\n1 1 1\n1 1\n",
            "4:5: no run of four",
        ),
        (
            "blizzard",
            "3 1\n0 0 0\n1 0 0\n2 0 0\n1 2\n",
            "5:3: with N = 3, the distance s must be a whole number in 1..1, found `2`",
        ),
        (
            "blizzard",
            "3 1\n0 0 0\n1 0\n2 0 0\n1 1\n",
            "3:4: row 2 of the board must have 3 values, found 2",
        ),
        (
            "blizzard",
            "3 1\n0 0 0\n0 2 0\n0 0 0\n1 1\n",
            "3:3: the centre must be 0, found 2",
        ),
        ("blizzard", "4 1\n", "1:1: N must be odd, found 4"),
        (
            "blizzard",
            "3 1\n0 0 0\n0 0 0\n0 0 0\n1 1\n2 1\n",
            "6:1: the input is complete before this line",
        ),
        ("firestorm", "", "1:1: the input ends before the first line"),
        (
            "firestorm",
            "2 99999999999999999999\n",
            "1:3: Q must be a whole number in 1..1000",
        ),
        ("firestorm", "2 \x1b[2J\n", "found `\\u{1b}[2J`"),
    ];
    let desk = Desk::new();
    for (problem, input, blame) in cases {
        desk.write("case.txt", input)
            .run(&format!("validate {problem} case.txt"))
            .exits(1)
            .says("case.txt:")
            .says(blame);
        assert_eq!(
            desk.run(&format!("solve {problem} case.txt"))
                .exits(2)
                .says(blame)
                .out,
            ""
        );
    }
}

#[test]
fn strict_validation_wants_the_exact_layout() {
    let desk = Desk::new();
    desk.feed("validate blizzard --strict", EAGER).exits(0);
    desk.feed("validate blizzard --strict", EAGER.replace('\n', "\r\n"))
        .exits(1)
        .says("1:4: the judge's layout has a line feed here, found a carriage return");
    desk.feed("validate blizzard --strict", EAGER.trim_end())
        .exits(1)
        .says("found the end of the file");
}

#[test]
fn what_cannot_be_read_is_not_called_illegal() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("huge"))
        .unwrap()
        .set_len(1 << 34)
        .unwrap();
    desk.run("validate blizzard huge")
        .exits(2)
        .says("larger than 64 MiB");
    desk.run("solve blizzard /dev/zero")
        .exits(2)
        .says("larger than 64 MiB");
    desk.run("validate blizzard absent")
        .exits(2)
        .says("cannot read absent");
    desk.run("solve nonesuch").exits(2).says("is not a problem");
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in [
        "gen firestorm --scale largest --seed 1",
        "info blizzard",
        "completions zsh",
        "corpus list",
    ] {
        let mut child = Desk::new().command(line).current_dir("/").spawn().unwrap();
        drop(child.stdout.take());
        assert_eq!(Ran::of(child).exits(0).err, "");
    }
}

#[test]
fn generated_inputs_are_seeded_strictly_legal_and_overwrite_nothing() {
    let desk = Desk::new();
    desk.run("gen blizzard --seed 5 --count 3 --out a --shape collision")
        .exits(0);
    desk.run("validate blizzard --strict a/1.in a/2.in a/3.in")
        .exits(0);
    assert_eq!(
        desk.run("gen blizzard --seed 5 --shape collision").out,
        desk.read("a/1.in")
    );
    assert_ne!(desk.read("a/1.in"), desk.read("a/2.in"));
    desk.run("gen blizzard --count 2 --out a")
        .exits(2)
        .says("it exists");
    desk.run("gen blizzard --shape round")
        .exits(2)
        .says("it has uniform, runs");
}

#[test]
fn every_help_has_examples() {
    let commands = "hunt,shrink,judge,export,explain,solve,validate,gen,corpus,corpus list,corpus add,corpus replay,info,init,completions,";
    for command in commands.split(',') {
        Desk::new()
            .run(&format!("{command} --help"))
            .exits(0)
            .says("Examples:\n");
    }
}

#[test]
fn help_lists_arguments_before_flags() {
    for command in ["hunt", "shrink", "judge", "corpus replay"] {
        let help = Desk::new().run(&format!("{command} --help")).exits(0).out;
        let (arguments, _) = help.split_once("Options:").unwrap();
        assert!(arguments.contains("\n  [PROGRAM]"), "{help}");
    }
}
