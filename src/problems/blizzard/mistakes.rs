//! The catalogue: wrong solvers of the kinds that people write.

use super::case::{Case, Direction, Spell};
use super::closed_form::struck;
use super::line::{explode_once, regrouped, runs};
use super::plain::{self, Game, Outcome, RIGHT};
use crate::model::{Crash, Trace};
use crate::problems::catalogue::Catalogue;

#[derive(Clone, Copy)]
pub enum Stage {
    Strike(fn(&mut Game, Spell) -> Outcome),
    Explode(fn(&mut Game) -> Outcome),
    ScanEnd(fn(&Game) -> usize),
    Regroup(fn(&mut Game) -> Outcome),
    Lay(fn(&mut Game, Vec<u8>)),
}

fn play(wrong: &[Stage], case: &Case, trace: &mut Trace) -> Result<String, Crash> {
    let mut stages = RIGHT;
    for &stage in wrong {
        match stage {
            Stage::Strike(strike) => stages.strike = strike,
            Stage::Explode(explode) => stages.explode = explode,
            Stage::ScanEnd(scan_end) => stages.scan_end = scan_end,
            Stage::Regroup(regroup) => stages.regroup = regroup,
            Stage::Lay(lay) => stages.lay = lay,
        }
    }
    stages.play(case, trace)
}

pub fn catalogue() -> Catalogue<Stage, Case> {
    use Stage::{Explode, Lay, Regroup, ScanEnd, Strike};
    let entries = vec![
        (
            "stale-tail",
            Lay(stale_tail),
            "Regrouping writes a shorter line and leaves old marbles behind it.",
            "Clear the board, or build a new one, before writing the pairs.",
        ),
        (
            "eager-stack",
            Explode(eager_stack),
            "A run is popped as soon as another number follows, so runs merge before the rest of their wave has gone.",
            "Mark every run of four or more first, remove them all, and only then merge.",
        ),
        (
            "delete-mid-scan",
            Explode(delete_mid_scan),
            "Runs are deleted in the middle of a scan, which then skips the marbles that slid into their place.",
            "Copy the survivors to a new list instead of deleting from the one being scanned.",
        ),
        (
            "resumes-late",
            Explode(resumes_late),
            "After an explosion the scan resumes one marble late, so the next run seems one shorter.",
            "The marble that ends a run is the first of the next one. Count it.",
        ),
        (
            "outermost-first",
            Explode(outermost_first),
            "Only the outermost long run explodes, and the scan starts over; the others in its wave wait.",
            "All long runs explode at the same moment, before anything slides.",
        ),
        (
            "final-run-kept",
            ScanEnd(before_last_run),
            "A run explodes only when a different marble follows it, so the last run never does.",
            "Check the open run once more after the loop.",
        ),
        (
            "run-ends-at-last-cell",
            Explode(run_ends_at_last_cell),
            "The last run is closed by the empty cell after it, and a full board has none.",
            "Close the open run at the end of the board too, or add a sentinel cell.",
        ),
        (
            "one-wave",
            Explode(one_wave),
            "Marbles explode once; the runs that form afterwards stay.",
            "Repeat exploding and sliding until a pass removes nothing.",
        ),
        (
            "capped-waves",
            Explode(capped_waves),
            "The explosion loop runs at most 100 times, but one spell can cause nearly 600 waves.",
            "Loop until a pass removes nothing.",
        ),
        (
            "exactly-four",
            Explode(exactly_four),
            "Only runs of exactly four explode.",
            "Test for a length of four or more.",
        ),
        (
            "six-at-most",
            Explode(six_at_most),
            "A run is taken to be two runs joined, so at most six of its marbles score.",
            "When two explosions flank a run, three runs join. Score the whole length.",
        ),
        (
            "byte-counter",
            Explode(byte_counter),
            "The marbles exploded by one spell are counted in a byte, which wraps at 256.",
            "Use a wider counter: one spell can explode almost 2,400 marbles.",
        ),
        (
            "empty-board-loops",
            Explode(empty_board_loops),
            "The empty cells of a cleared board count as a long run, so the explosion loop never ends.",
            "Stop scanning at the first empty cell.",
        ),
        (
            "spiral-directions",
            Strike(spiral_directions),
            "Directions 1 to 4 are read in the spiral's order: left, down, right, up.",
            "They mean up, down, left, right. Keep two direction tables.",
        ),
        (
            "struck-scored",
            Strike(struck_scored),
            "Struck marbles are added to the score.",
            "Only explosions score.",
        ),
        (
            "strike-shifts",
            Strike(strike_shifts),
            "Struck marbles are deleted from a list nearest first, so the later positions have moved.",
            "Delete the farthest first, or mark them all and then slide.",
        ),
        (
            "strike-past-end",
            Strike(strike_past_end),
            "A strike indexes the list of marbles beyond its end.",
            "Skip struck cells that hold no marble.",
        ),
        (
            "one-marble-left",
            Regroup(one_marble_left),
            "Regrouping reads the first two marbles, and crashes when there is one or none.",
            "Handle the empty line, and start the scan at the first marble.",
        ),
        (
            "swapped-pair",
            Regroup(swapped_pair),
            "Regrouping writes the number first and the length second.",
            "Write the length, then the number.",
        ),
        (
            "last-run-dropped",
            Regroup(last_run_dropped),
            "Regrouping writes a pair when the number changes, so the last run is lost.",
            "Write the open run after the loop.",
        ),
        (
            "last-pair-lost",
            Regroup(last_pair_lost),
            "Regrouping stops one pair short of a full board.",
            "The board holds N*N - 1 marbles; a pair that ends in the last cell fits.",
        ),
        (
            "overflow-kept",
            Lay(overflow_kept),
            "Marbles that do not fit stay in the list, and come back after explosions.",
            "Cut the list to N*N - 1 marbles after regrouping.",
        ),
        (
            "small-buffer",
            Regroup(small_buffer),
            "Regrouping fills a buffer of 2,500 before cutting it, but it can make up to 4,800 marbles.",
            "Stop writing at N*N - 1, or double the buffer.",
        ),
    ];
    let other_forms = vec![
        ("stale-tail", Lay(stale_tail_past_one_gap)),
        ("last-run-dropped", Regroup(lone_last_marble_dropped)),
        ("one-marble-left", Regroup(no_marble_left)),
    ];
    Catalogue {
        entries,
        other_forms,
        play,
    }
}

fn run_end(game: &Game, start: usize) -> usize {
    start
        + game.cells[start..]
            .iter()
            .take_while(|&&marble| marble == game.cells[start])
            .count()
}

fn eager_stack(game: &mut Game) -> Outcome {
    // The stack is the part of the line before `next`; its top run is popped when `next` differs.
    let mut next = 1;
    while next < game.cells.len() && game.cells[next - 1] != 0 {
        let top = game.cells[..next]
            .iter()
            .rev()
            .take_while(|&&marble| marble == game.cells[next - 1])
            .count();
        if top >= 4 && game.cells[next] != game.cells[next - 1] && next <= game.scan_end() {
            game.burst(next - top, next);
            next = (next - top).max(1);
        } else {
            next += 1;
        }
    }
    plain::explode(game)
}

fn resumes_late(game: &mut Game) -> Outcome {
    loop {
        let (mut points, mut start, scan_end) = (0, 0, game.scan_end());
        while game.cells.get(start).is_some_and(|&marble| marble != 0) {
            let end = run_end(game, start);
            let explodes = end - start >= 4 && end <= scan_end;
            if explodes {
                points += (end - start) * usize::from(game.cells[start]);
                game.cells[start..end].fill(0);
            }
            start = end + usize::from(explodes);
        }
        if !game.settle(points) {
            return Ok(());
        }
    }
}

fn delete_mid_scan(game: &mut Game) -> Outcome {
    loop {
        let (score, mut start) = (game.score, 0);
        while game.cells.get(start).is_some_and(|&marble| marble != 0) {
            let end = run_end(game, start);
            if end - start >= 4 && end <= game.scan_end() {
                game.burst(start, end);
            }
            start = end;
        }
        if game.score == score {
            return Ok(());
        }
    }
}

fn outermost_first(game: &mut Game) -> Outcome {
    while let Some(last) = game.marbles()[..game.scan_end().min(game.marbles().len())]
        .windows(4)
        .rposition(|four| four == [four[0]; 4])
    {
        let before = game.cells[..last]
            .iter()
            .rev()
            .take_while(|&&marble| marble == game.cells[last])
            .count();
        game.burst(last - before, last + 4);
    }
    Ok(())
}

fn before_last_run(game: &Game) -> usize {
    game.marbles().len() - runs(game.marbles()).last().map_or(0, <[u8]>::len)
}

fn run_ends_at_last_cell(game: &mut Game) -> Outcome {
    // Such programs scan over the holes and slide afterwards, so only their first wave meets a full board.
    if game.marbles_before == game.capacity() {
        let end = before_last_run(game);
        let points = explode_once(&mut game.cells[..end]);
        if !game.settle(points) {
            return Ok(());
        }
    }
    plain::explode(game)
}

fn one_wave(game: &mut Game) -> Outcome {
    game.wave();
    Ok(())
}

fn capped_waves(game: &mut Game) -> Outcome {
    let mut waves = 0;
    while waves < 100 && game.wave() {
        waves += 1;
    }
    Ok(())
}

/// Waves in which `scored` says how many of a run's marbles count; a run with none stays.
fn waves_scoring(game: &mut Game, scored: fn(usize) -> usize) -> Outcome {
    loop {
        let (mut points, end) = (0, game.scan_end());
        for run in game.cells[..end]
            .chunk_by_mut(|a, b| a == b)
            .filter(|run| scored(run.len()) > 0)
        {
            points += scored(run.len()) * usize::from(run[0]);
            run.fill(0);
        }
        if !game.settle(points) {
            return Ok(());
        }
    }
}

fn exactly_four(game: &mut Game) -> Outcome {
    waves_scoring(game, |length| if length == 4 { length } else { 0 })
}

fn six_at_most(game: &mut Game) -> Outcome {
    waves_scoring(game, |length| if length >= 4 { length.min(6) } else { 0 })
}

fn byte_counter(game: &mut Game) -> Outcome {
    let counts = |game: &Game| {
        [1, 2, 3].map(|number| {
            game.cells
                .iter()
                .filter(|&&marble| marble == number)
                .count()
        })
    };
    let (before, score) = (counts(game), game.score);
    plain::explode(game)?;
    let after = counts(game);
    game.score = score
        + (0..3)
            .map(|i| (i + 1) * ((before[i] - after[i]) % 256))
            .sum::<usize>();
    Ok(())
}

fn empty_board_loops(game: &mut Game) -> Outcome {
    let mut passes = 0;
    while game.wave() || game.marbles().is_empty() {
        passes += 1;
        if passes > game.capacity() {
            return Err(Crash::hang(
                "the explosion loop finds the same run of empty cells for ever",
            ));
        }
    }
    Ok(())
}

fn spiral_directions(game: &mut Game, spell: Spell) -> Outcome {
    let direction = [
        Direction::Left,
        Direction::Down,
        Direction::Right,
        Direction::Up,
    ][spell.direction as usize - 1];
    plain::strike(game, Spell { direction, ..spell })
}

fn struck_scored(game: &mut Game, spell: Spell) -> Outcome {
    game.score += struck(spell)
        .map(|index| usize::from(game.cells[index]))
        .sum::<usize>();
    plain::strike(game, spell)
}

fn strike_shifts(game: &mut Game, spell: Spell) -> Outcome {
    for (deleted, index) in struck(spell).enumerate() {
        if let Some(cell) = game.cells.get_mut(index + deleted) {
            *cell = 0;
        }
    }
    Ok(())
}

fn strike_past_end(game: &mut Game, spell: Spell) -> Outcome {
    if struck(spell).any(|index| index >= game.marbles_before) {
        return Err(Crash::error("a strike indexes past the last marble"));
    }
    plain::strike(game, spell)
}

fn stale_tail(game: &mut Game, marbles: Vec<u8>) {
    for (cell, marble) in game.cells.iter_mut().zip(marbles) {
        *cell = marble;
    }
}

/// One empty cell ends the new line, and the next slide closes it.
fn stale_tail_past_one_gap(game: &mut Game, mut marbles: Vec<u8>) {
    marbles.push(0);
    stale_tail(game, marbles);
}

fn no_marble_left(game: &mut Game) -> Outcome {
    if game.marbles().is_empty() {
        return Err(Crash::error(
            "regrouping reads a first marble that is not there",
        ));
    }
    plain::regroup(game)
}

/// The scan compares each marble with the next, and so never starts a run at the last one.
fn lone_last_marble_dropped(game: &mut Game) -> Outcome {
    if runs(game.marbles())
        .last()
        .is_some_and(|run| run.len() == 1)
    {
        last_run_dropped(game)
    } else {
        plain::regroup(game)
    }
}

fn one_marble_left(game: &mut Game) -> Outcome {
    if game.marbles().len() < 2 {
        return Err(Crash::error(
            "regrouping reads a second marble that is not there",
        ));
    }
    plain::regroup(game)
}

fn swapped_pair(game: &mut Game) -> Outcome {
    game.lay(
        runs(game.marbles())
            .flat_map(|run| [run[0], run.len() as u8])
            .collect(),
    );
    Ok(())
}

fn last_run_dropped(game: &mut Game) -> Outcome {
    let mut pairs: Vec<u8> = regrouped(game.marbles()).collect();
    pairs.truncate(pairs.len().saturating_sub(2));
    game.lay(pairs);
    Ok(())
}

fn last_pair_lost(game: &mut Game) -> Outcome {
    game.lay(
        regrouped(game.marbles())
            .take(game.capacity() - 2)
            .collect(),
    );
    Ok(())
}

fn overflow_kept(game: &mut Game, mut marbles: Vec<u8>) {
    // Nothing further out than this can come back; a real list would also run out of memory in a long game.
    marbles.resize(marbles.len().clamp(game.capacity(), 4 * game.capacity()), 0);
    game.cells = marbles;
}

fn small_buffer(game: &mut Game) -> Outcome {
    if regrouped(game.marbles()).count() > 2500 {
        return Err(Crash::error("regrouping writes past the end of its buffer"));
    }
    plain::regroup(game)
}
