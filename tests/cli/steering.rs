//! A steered generator prints only what it could have printed by itself, and all of that.

use crate::support::{ADDS, Desk, Ran, needs};

/// Hunts `subject` against the sum of the numbers on the second line.
fn hunt(generator: (&str, &str), subject: &str) -> Ran {
    let desk = Desk::new();
    desk.write(generator.0, generator.1)
        .write("sum.py", format!("{ADDS}print(sum(numbers))"));
    desk.write("subject.py", format!("{ADDS}print({subject})"));
    desk.run(&format!(
        "hunt subject.py --reference sum.py --generator {} --seed 1 --cases 60 --shrink-runs 20",
        generator.0
    ))
}

#[test]
fn a_generator_that_seeds_twice_gets_the_same_draws_twice() {
    needs!("python3", "gcc");
    let python = "import random, sys\ndef draw():\n    random.seed(sys.argv[1])\n    return random.randint(1, 99)\nprint(2)\nprint(draw(), draw())";
    let c = "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char** words) { puts(\"2\");
             for (n = 0; n < 2; n++) { srand(atoi(words[1])); printf(\"%d \", rand() % 99); } }";
    for generator in [("gen.py", python), ("gen.c", c)] {
        hunt(generator, "2 * numbers[0]").exits(0);
    }
}

#[test]
fn the_remainder_of_more_than_one_draw_keeps_its_range() {
    needs!("python3", "gcc");
    let c = "#include <stdio.h>\n#include <stdlib.h>\nint high(void) { return rand() >> 10; }
             int main(int n, char** words) { srand(atoi(words[1])); printf(\"1\\n%d\\n\", high() % 100); }";
    hunt(("gen.c", c), "min(numbers[0], 49)")
        .exits(1)
        .says("1\n");
}

#[test]
fn what_chance_would_never_give_is_not_steered_to() {
    needs!("python3");
    let python = "import random\nprint(3)\nprint(random.randint(1, 10**18), random.randint(1, 10**18), int(1 / random.random() < 10**9))";
    hunt(("gen.py", python), "sum(set(numbers[:2])) + 1").exits(0);
}
