//! Stored values: format 1 must open in every later version.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::support::{Crate, assert_has, failure, is_inner_run};

#[test]
fn a_stored_value_is_replayed_after_the_generator_has_changed() {
    let user = Crate::new();
    let is_small = |number: &u32| *number < 500;
    assert_has(
        &failure(|| user.any().holds(is_small)),
        &["input  500", "saved as"],
    );
    let narrow = || user.using(counterspell::inputs(|c| c.int(0..=3) + c.int(0..=3)));
    assert_has(
        &failure(|| narrow().holds(is_small)),
        &["input  500", "stored in"],
    );
    narrow().holds(|number| *number <= 500);
    assert_eq!(user.stored("one").len(), 1);
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Dot,
    Line(i128, f64),
    Label {
        text: String,
        marks: BTreeMap<char, Option<bool>>,
    },
}

#[test]
fn format_1_is_read_however_an_editor_saved_it() {
    let file = "// counterspell format 1\n// why\n[Dot, Line(-170141183460469231731687303715884105728, -inf), \
                Label(text: \"한\\n\", marks: {'a': Some(true)})]\n";
    let value = vec![
        Shape::Dot,
        Shape::Line(i128::MIN, f64::NEG_INFINITY),
        Shape::Label {
            text: "한\n".to_owned(),
            marks: [('a', Some(true))].into(),
        },
    ];
    let utf16 = format!("\u{feff}{file}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let headless = file.split_once('\n').unwrap().1;
    for bytes in [
        file.into(),
        format!("\u{feff}{}", file.replace('\n', "\r\n")).into_bytes(),
        utf16,
        headless.into(),
    ] {
        let user = Crate::new();
        user.write("corpus/one/mine.ron", bytes);
        assert_has(
            &failure(|| {
                user.any::<Vec<Shape>>()
                    .cases(0)
                    .holds(|shapes| *shapes != value)
            }),
            &["mine.ron"],
        );
    }
}

#[test]
fn stored_choices_of_format_1_keep_their_meaning() {
    let user = Crate::new();
    user.write(
        "corpus/one/a.ron",
        "// counterspell format 1, choices\n[1, -3, 1, 128, 1, 5]\n",
    );
    let inputs = counterspell::inputs(|c| {
        (
            c.list(0..=9, |c| c.int(-9..=9)),
            c.text(0..=9),
            c.any::<Option<u8>>(),
        )
    });
    let text = failure(|| user.using(inputs).stored_as_choices().holds(|_| false));
    assert_has(&text, &["input  ([-3], \"\\u{80}\", Some(5))", "stored in"]);
}

#[test]
fn a_file_that_does_not_fit_is_named_and_kept() {
    if is_inner_run() {
        return counterspell::any::<u8>().name("one").holds(|_| true);
    }
    let user = Crate::new();
    user.write("corpus/one/text.ron", "\"text\"");
    user.write("corpus/one/newer.ron", "// counterspell format 2\n1");
    user.write("corpus/one/deep.ron", "[".repeat(100_000));
    let (status, text) = user.run_this_test(&[]);
    assert_eq!((status, user.stored("one").len()), (Some(0), 3), "{text}");
    assert_has(
        &text,
        &[
            "corpus/one/text.ron does not fit",
            "deep.ron does not fit",
            "newer.ron is kept but not run",
            "upgrade",
        ],
    );
}

#[test]
fn a_corpus_that_cannot_be_written_does_not_lose_the_failure() {
    let user = Crate::new();
    let text = failure(|| {
        user.any::<u8>().holds(|&number| {
            user.write("corpus", "a file");
            number < 9
        });
    });
    assert_has(&text, &["input  9", "not saved"]);
}

#[test]
fn every_control_character_is_stored_as_itself() {
    for wrong in ['\r', '\n', '\0', '\u{85}', '\u{feff}'] {
        let user = Crate::new();
        let check = || {
            user.using(counterspell::inputs(|_| vec![wrong]))
                .holds(|text| text != &[wrong])
        };
        assert_has(&failure(check), &["saved as"]);
        assert_has(&failure(check), &["stored in"]);
        assert!(!user.stored("one")[0].contains("choices"));
    }
}

#[test]
fn a_stored_set_does_not_look_like_a_changed_generator() {
    if is_inner_run() {
        return counterspell::arbitrary::<std::collections::HashSet<u8>>()
            .holds(|set| set.len() < 6);
    }
    let user = Crate::new();
    user.run_this_test(&[]);
    let (_, said) = user.run_this_test(&[]);
    assert!(
        said.contains("stored in") && !said.contains("generator changed"),
        "{said}"
    );
}

#[test]
fn a_value_that_reads_back_as_another_is_stored_as_its_choices() {
    #[derive(Debug, Serialize, Deserialize)]
    struct Forgetful(#[serde(skip)] u8, bool);
    let user = Crate::new();
    let check = || {
        user.using(counterspell::inputs(|c| Forgetful(c.int(0..=9), true)))
            .holds(|value| value.0 < 5)
    };
    assert_has(&failure(check), &["it reads back as another value"]);
    assert_has(&failure(check), &["Forgetful(5, true)", "stored in"]);
}

#[test]
fn a_negative_nan_is_drawn_named_and_stored() {
    let user = Crate::new();
    for way in ["saved as", "stored in"] {
        let text = failure(|| {
            user.any()
                .holds(|x: &f32| !x.is_nan() || x.is_sign_positive())
        });
        assert_has(&text, &["input  NaN", "a negative NaN", way]);
    }
}
