//! The suite of a whole problem. One with groups gets a cover for each, within that group's own limits.

use super::choose::Chooser;
use super::test::Suite;
use crate::model::{Aggregation, Error, Group, Member};
use crate::problem::Problem;

const USUAL_COUNT: usize = 60;
const USUAL_COUNT_FOR_A_GROUP: usize = 25;

/// May add tests to a cover before it is made. It gets the problem, or one group of it with that group's name.
pub type Strengthen<'s, 'a> =
    &'s mut dyn FnMut(&'a Problem, Option<&str>, &mut Chooser<'a>) -> Result<(), Error>;

/// `count` is the most tests in all, but each group gets one at least.
pub fn choose<'a>(
    problem: &'a Problem,
    seed: u64,
    count: Option<usize>,
    strengthen: Strengthen<'_, 'a>,
) -> Result<Suite<'a>, Error> {
    let mut cover = |problem, group, count| {
        let mut chooser = Chooser::new(problem, seed, count)?;
        strengthen(problem, group, &mut chooser)?;
        chooser.suite()
    };
    if problem.subtasks.is_empty() {
        return cover(problem, None, count.unwrap_or(USUAL_COUNT));
    }
    let share = match count {
        Some(count) => (count / problem.subtasks.len()).max(1),
        None => (USUAL_COUNT / problem.subtasks.len()).max(USUAL_COUNT_FOR_A_GROUP),
    };
    let (mut whole, mut groups) = (
        Suite {
            seed,
            ..Suite::default()
        },
        Vec::new(),
    );
    for subtask in &problem.subtasks {
        let (name, mut members) = (&subtask.name, Vec::new());
        let suite = cover(&subtask.problem, Some(name), share)?;
        for mut test in suite.tests {
            test.name = (whole.tests.len() + 1).to_string();
            members.push(Member::Test(test.name.clone()));
            whole.tests.push(test);
        }
        let short = subtask
            .problem
            .short_of_limits()
            .map(|why| format!("the tests do not reach its limits: {why}"));
        whole.notes.extend(
            suite
                .notes
                .into_iter()
                .chain(short)
                .map(|note| format!("in the group {name}, {note}")),
        );
        groups.push(Group::subtask(
            name,
            members,
            Aggregation::AllOrNothing(subtask.points.into()),
        ));
    }
    whole.groups = Some(Group::of_subtasks(groups));
    Ok(whole)
}
