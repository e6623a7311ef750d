//! The one set cover behind a suite, and behind the tests that close an audit's gaps.
//!
//! Evidence is of two sorts. A *need* must be met: the slowest input, three tests that a known mistake fails, a share at
//! full size. A *mark* is worth having: a branch of the reference, a mutant that is killed, a shape. Each kind of mark is
//! worth the same in all, and a mark is worth less each time that a chosen case has it.
//!
//! The needs are met in their order, each by the case that also meets the most others and then adds the most marks.
//! The places that are left go to the marks alone. Say that three cases show {a, b, c, d}, {a, b, c} and {e, f}, and that
//! there is room for two. The cover takes the first and the third: the second shows more than the third, but nothing new.

use foldhash::HashMap;

use crate::model::Features;

/// What is left of a mark's worth after one more case has it.
const REPEAT_WORTH: f64 = 0.6;

#[derive(Clone)]
pub struct Need {
    /// The indices of the cases that meet it.
    pub cases: Vec<usize>,
    pub times: usize,
}

/// The indices of up to `count` cases, each with that of the need that it was taken for. `marks` are each case's.
pub fn cover(needs: &[Need], marks: &[Vec<u64>], count: usize) -> Vec<(usize, Option<usize>)> {
    let (marks, mut worth) = numbered(marks);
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
        let gain = |&case: &usize| {
            let needs_met = met_by[case]
                .iter()
                .filter(|&&need| missing[need] > 0)
                .count();
            (
                needs_met,
                marks[case].iter().map(|&mark| worth[mark]).sum::<f64>(),
                case,
            )
        };
        // Of equals, the earliest is taken.
        let best = open
            .map(gain)
            .max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(b.2.cmp(&a.2)));
        let Some((_, _, case)) = best else {
            break;
        };
        is_taken[case] = true;
        met_by[case]
            .iter()
            .for_each(|&need| missing[need] = missing[need].saturating_sub(1));
        marks[case]
            .iter()
            .for_each(|&mark| worth[mark] *= REPEAT_WORTH);
        chosen.push((case, need));
    }
    chosen
}

/// The indices of a few of so many `cases` that meet every need once. None of them can be spared.
pub fn few_that_meet(needs: &[Need], cases: usize) -> Vec<usize> {
    let taken = cover(needs, &vec![Vec::new(); cases], needs.len());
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
fn numbered(marks: &[Vec<u64>]) -> (Vec<Vec<usize>>, Vec<f64>) {
    let (mut numbers, mut kinds) = (HashMap::<u64, usize>::default(), Vec::new());
    let mut number = |&mark: &u64| {
        *numbers.entry(mark).or_insert_with(|| {
            kinds.push(Features::kind_of(mark));
            kinds.len() - 1
        })
    };
    let marks = marks
        .iter()
        .map(|own| own.iter().map(&mut number).collect())
        .collect();
    let mut sizes = HashMap::<u64, f64>::default();
    kinds
        .iter()
        .for_each(|&kind| *sizes.entry(kind).or_default() += 1.0);
    (marks, kinds.iter().map(|kind| 1.0 / sizes[kind]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marks(all: &[&[(&str, usize)]]) -> Vec<Vec<u64>> {
        let key = |&(kind, detail): &(&str, usize)| Features::key(kind, &[detail]);
        all.iter()
            .map(|own| own.iter().map(key).collect())
            .collect()
    }

    #[test]
    fn new_marks_beat_more_old_ones_and_a_need_beats_both() {
        let marks = [&[1, 2, 3, 4][..], &[1, 2, 3], &[5, 6]].map(<[u64]>::to_vec);
        assert_eq!(cover(&[], &marks, 2), [(0, None), (2, None)]);
        let need = Need {
            cases: vec![1],
            times: 3,
        };
        assert_eq!(cover(&[need], &marks, 2), [(1, Some(0)), (0, None)]);
        assert_eq!(cover(&[], &marks, 9).len(), 3);
    }

    #[test]
    fn a_kind_with_many_marks_does_not_crowd_out_one_with_few() {
        let marks = marks(&[
            &[("many", 1), ("many", 2), ("many", 3)],
            &[("few", 1)],
            &[("many", 4)],
        ]);
        assert_eq!(cover(&[], &marks, 1), [(1, None)]);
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
            cover(&needs, &vec![Vec::new(); 4], 4)[..2],
            [(2, Some(0)), (0, None)]
        );
    }
}
