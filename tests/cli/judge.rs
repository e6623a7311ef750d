//! `judge`, on the suite and on folders.

use serde_json::json;

use crate::support::{Desk, EAGER, needs};

#[test]
#[ignore = "slow, so CI runs it"]
fn a_class_gets_one_table_and_a_compile_error_is_a_row() {
    needs!("g++");
    let desk = Desk::new();
    desk.write("broken.cpp", "not C++");
    let rows = desk
        .run("judge blizzard @blizzard/right.cpp broken.cpp @blizzard/wrong/eager_stack.cpp --json")
        .exits(1)
        .objects();
    assert_eq!(
        rows.iter()
            .map(|row| json!([row["verdict"], row["total"]]))
            .collect::<Vec<_>>(),
        [json!(["AC", 60]), json!(["CE", 60]), json!(["WA", 60])]
    );
    assert!(rows[0]["passed"] == 60 && rows[2]["passed"].as_u64().unwrap() <= 57);
    let rows = desk
        .run("judge blizzard missing.cpp /bin/cat --json")
        .exits(2)
        .objects();
    assert_eq!(
        json!([rows[0]["verdict"], rows[1]["verdict"]]),
        json!(["JE", "WA"])
    );
    desk.run("judge blizzard broken.cpp")
        .exits(2)
        .says("does not compile");
}

#[test]
fn flaws_in_a_folder_are_named_and_the_suggested_command_works() {
    needs!("g++");
    let desk = Desk::new();
    desk.write("my data/10.in", EAGER)
        .write("my data/10.ans", "28")
        .write("my data/2.in", EAGER);
    desk.write("my data/3.in", "3 1\n")
        .write("my data/3.out", "0")
        .write("my data/4.in", EAGER)
        .write("my data/4.out", "29");
    let ran = desk
        .run("judge blizzard @blizzard/wrong/eager_stack.cpp --data 'my data'")
        .exits(1)
        .says("0/4")
        .says("fails test 2 first");
    let ran = ran
        .says("2.in has no answer file")
        .says("illegal input: my data/3.in:2:1")
        .says("4.out says `29`, but the reference gives `28`");
    let shrink = ran
        .out
        .lines()
        .find_map(|line| line.strip_prefix("shrink    counterspell "))
        .unwrap();
    desk.run(shrink).exits(1).says("behaves like eager-stack");
    desk.run("judge blizzard /bin/cat --data tmp")
        .exits(2)
        .says("holds no tests");
}
