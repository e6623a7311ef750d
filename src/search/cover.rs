//! The one set cover: behind a suite, the tests that close an audit's gaps, and the cases that a search gives a program.
//!
//! Evidence is of two sorts. A *need* must be met: the slowest input, three tests that a known mistake fails, a share at
//! full size. A *mark* is worth having: a branch of the reference, a mutant that is killed, a shape. A mark is worth less
//! each time that a chosen case has it.
//!
//! The needs are met in their order, each by the case that also meets the most others and then adds the most marks.
//! The places that are left go to the marks alone. Say that three cases show {a, b, c, d}, {a, b, c} and {e, f}, and that
//! there is room for two. The cover takes the first and the third: the second shows more than the third, but nothing new.

use foldhash::HashMap;

#[derive(Clone)]
pub struct Need {
    /// The indices of the cases that meet it.
    pub cases: Vec<usize>,
    pub times: usize,
}

/// What marks are worth.
pub struct Worth<'w> {
    pub at_first: &'w dyn Fn(u64) -> f64,
    /// What is left of that after each chosen case that has the mark.
    pub after_a_case: f64,
}

/// The indices of up to `count` cases, each with that of the need that it was taken for. `marks` are each case's.
pub fn cover(
    needs: &[Need],
    marks: &[Vec<u64>],
    value: &Worth,
    count: usize,
) -> Vec<(usize, Option<usize>)> {
    let (marks, mut worth) = numbered(marks, value);
    // Gains only fall, so a case whose last gain is no more than the best so far need not be added up again.
    let mut last_gains = vec![f64::INFINITY; marks.len()];
    let mut met_by: Vec<Vec<usize>> = vec![Vec::new(); marks.len()];
    for (index, need) in needs.iter().enumerate() {
        need.cases.iter().for_each(|&case| met_by[case].push(index));
    }
    let mut missing: Vec<usize> = needs
        .iter()
        .map(|need| need.times.min(need.cases.len()))
        .collect();
    let (all, mut is_taken): (Vec<usize>, _) =
        ((0..marks.len()).collect(), vec![false; marks.len()]);
    let mut chosen = Vec::new();
    while chosen.len() < count {
        let need = missing.iter().position(|&times| times > 0);
        let open = need
            .map_or(&all, |need| &needs[need].cases)
            .iter()
            .filter(|&&case| !is_taken[case]);
        // Of equals, the earliest is taken.
        let mut best: Option<((usize, f64), usize)> = None;
        for &case in open {
            let needs_met = met_by[case]
                .iter()
                .filter(|&&need| missing[need] > 0)
                .count();
            let beats = |gain| best.is_none_or(|(score, _)| (needs_met, gain) > score);
            if beats(last_gains[case]) {
                last_gains[case] = marks[case].iter().map(|&mark| worth[mark]).sum();
                if beats(last_gains[case]) {
                    best = Some(((needs_met, last_gains[case]), case));
                }
            }
        }
        let Some((_, case)) = best else {
            break;
        };
        is_taken[case] = true;
        met_by[case]
            .iter()
            .for_each(|&need| missing[need] = missing[need].saturating_sub(1));
        marks[case]
            .iter()
            .for_each(|&mark| worth[mark] *= value.after_a_case);
        chosen.push((case, need));
    }
    chosen
}

/// The indices of a few of so many `cases` that meet every need once. None of them can be spared.
pub fn few_that_meet(needs: &[Need], cases: usize) -> Vec<usize> {
    let taken = cover(needs, &vec![Vec::new(); cases], &EQUAL, needs.len());
    let mut chosen: Vec<usize> = taken
        .iter()
        .filter_map(|&(index, need)| need.map(|_| index))
        .collect();
    // Those that were taken later may do all that an earlier one does.
    for index in chosen.clone() {
        let has_another = |need: &Need| {
            need.cases
                .iter()
                .any(|other| *other != index && chosen.contains(other))
        };
        if needs.iter().all(has_another) {
            chosen.retain(|&other| other != index);
        }
    }
    chosen.sort_unstable();
    chosen
}

/// Each case's marks as indices, and what each of those is worth at first.
fn numbered(marks: &[Vec<u64>], value: &Worth) -> (Vec<Vec<usize>>, Vec<f64>) {
    let (mut numbers, mut worth) = (HashMap::<u64, usize>::default(), Vec::new());
    let mut number = |&mark: &u64| {
        *numbers.entry(mark).or_insert_with(|| {
            worth.push((value.at_first)(mark));
            worth.len() - 1
        })
    };
    let numbered = |own: &Vec<u64>| own.iter().map(&mut number).collect();
    (marks.iter().map(numbered).collect(), worth)
}

const EQUAL: Worth = Worth {
    at_first: &|_| 1.0,
    after_a_case: 0.5,
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_marks_beat_more_old_ones_and_a_need_beats_both() {
        let marks = [&[1, 2, 3, 4][..], &[1, 2, 3], &[5, 6]].map(<[u64]>::to_vec);
        assert_eq!(cover(&[], &marks, &EQUAL, 2), [(0, None), (2, None)]);
        let need = Need {
            cases: vec![1],
            times: 3,
        };
        assert_eq!(cover(&[need], &marks, &EQUAL, 2), [(1, Some(0)), (0, None)]);
        assert_eq!(cover(&[], &marks, &EQUAL, 9).len(), 3);
    }

    #[test]
    fn a_case_that_later_ones_make_needless_is_spared() {
        let needs =
            [vec![0, 1], vec![0, 2], vec![1], vec![2]].map(|cases| Need { cases, times: 1 });
        assert_eq!(few_that_meet(&needs, 4), [1, 2]);
    }

    #[test]
    fn one_case_serves_as_many_needs_as_it_can() {
        let needs = [vec![0, 2], vec![1, 2], vec![2, 3]].map(|cases| Need { cases, times: 1 });
        assert_eq!(
            cover(&needs, &vec![Vec::new(); 4], &EQUAL, 4)[..2],
            [(2, Some(0)), (0, None)]
        );
    }
}
