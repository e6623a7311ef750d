//! Turns the reference's trace into features.

use super::case::{Case, capacity};
use super::closed_form::struck;
use super::line::{close_gaps, runs};
use super::reference;
use crate::model::{Features, Moment, Trace, bucket};

struct Watcher<'a> {
    case: &'a Case,
    features: &'a mut Features,
    /// The marbles before the stage that comes next.
    line: Vec<u8>,
    /// How many there were when the spell began.
    len_at_start: usize,
    waves: usize,
    /// Whether this spell's explosions reached the first and the last marble.
    reached: [bool; 2],
    strike_kind: usize,
    last_wave: usize,
    last_spell: usize,
    /// What regrouping did. It shows in the answer only if a later spell scores.
    unseen: Vec<usize>,
    totals: [usize; 3],
    /// Where this spell's explosions were: the index of the marble after each, its number, and its wave.
    explosion_sites: Vec<(usize, u8, usize)>,
    /// A digest of each board so far, the first included.
    boards: Vec<u64>,
    /// The most marbles that a regrouping has made, before overflow, since the last points.
    unseen_most: usize,
}

pub fn observe(case: &Case, features: &mut Features) {
    let mut watcher = Watcher {
        case,
        features,
        line: Vec::with_capacity(capacity(case.side())),
        len_at_start: 0,
        waves: 0,
        reached: [false; 2],
        strike_kind: 0,
        last_wave: 0,
        last_spell: 0,
        unseen: Vec::new(),
        totals: [0; 3],
        explosion_sites: Vec::new(),
        boards: Vec::new(),
        unseen_most: 0,
    };
    let score = reference::play(case, &mut Trace::to(&mut |moment| watcher.see(moment)));
    let totals = watcher.totals;
    features.mark(
        "game",
        &[
            case.side(),
            bucket(case.spells().len()),
            usize::from(score > 0),
        ],
    );
    features.mark("exploded", &totals.map(|total| usize::from(total > 0)));
    features.gauge("score", score);
    features.gauge(
        "marbles of one number exploded",
        totals.into_iter().max().unwrap_or(0),
    );
}

/// The part of `line` from the first marble that `cells` has lost to the last, and where it starts.
fn exploding<'a>(line: &'a [u8], cells: &[u8]) -> (usize, &'a [u8]) {
    let cells = &cells[..line.len()];
    let first = cells.iter().position(|&cell| cell == 0).unwrap_or(0);
    (
        first,
        &line[first
            ..cells
                .iter()
                .rposition(|&cell| cell == 0)
                .map_or(first, |last| last + 1)],
    )
}

fn count_runs(marbles: &[u8]) -> usize {
    marbles.len().min(1) + marbles.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

impl Watcher<'_> {
    fn see(&mut self, moment: Moment) {
        let cells = moment.cells;
        match moment.stage {
            "hit" => self.strike(moment.step, cells),
            "wave" => self.wave(cells),
            "regroup" => {
                self.regroup(moment.step, cells);
                self.note_repeats(moment.step, cells);
            }
            "spiral" => self.note_repeats(0, cells),
            _ => return,
        }
        self.line.clear();
        self.line.extend(cells);
        close_gaps(&mut self.line);
    }

    fn strike(&mut self, step: usize, cells: &[u8]) {
        let (spell, len) = (self.case.spells()[step - 1], self.line.len());
        let hits = struck(spell).filter(|&index| index < len).count();
        // Where the line ends, seen from the nearest struck cell.
        let end = struck(spell)
            .find(|&index| index + 2 >= len)
            .map_or(4, |index| (index + 2 - len).min(3));
        let farthest = usize::from(spell.reach == self.case.side() / 2);
        self.features.mark(
            "aim",
            &[spell.direction as usize, bucket(spell.reach), farthest],
        );
        self.features.mark(
            "strike",
            &[
                hits.min(3),
                usize::from(hits < spell.reach),
                end,
                len.min(3),
            ],
        );
        for index in struck(spell).take(hits) {
            let shares =
                |other: usize| usize::from(self.line.get(other) == Some(&self.line[index]));
            self.features.mark(
                "struck",
                &[
                    shares(index.wrapping_sub(1)),
                    shares(index + 1),
                    index.min(1),
                    (len - index).min(3),
                ],
            );
        }
        self.strike_kind =
            hits.min(1) + 2 * usize::from(hits < spell.reach) + 4 * usize::from(end < 3);
        (self.len_at_start, self.waves, self.reached, self.last_wave) = (len, 0, [false; 2], 0);
        self.explosion_sites.clear();
        self.merges(&cells[..len]);
    }

    fn wave(&mut self, cells: &[u8]) {
        self.waves += 1;
        let (len, wave) = (self.line.len(), self.waves.min(3));
        let was_full = usize::from(self.len_at_start == cells.len());
        let ((mut start, stretch), mut bursts, mut ends) = (exploding(&self.line, cells), 0, 0);
        // The previous explosion's end and number, and the runs since.
        let (mut previous, mut between) = (None, 0);
        let earlier = self.totals;
        for run in runs(stretch) {
            let end = start + run.len();
            between += 1;
            if cells[start] == 0 {
                let (first, last) = (start == 0, end == len);
                let edges = usize::from(first) + 2 * usize::from(last);
                self.features.mark(
                    "burst",
                    &[
                        if run.len() < 12 {
                            run.len()
                        } else {
                            12 + bucket(run.len())
                        },
                        run[0].into(),
                    ],
                );
                self.features.mark(
                    "burst at",
                    &[wave, start.min(2), (len - end).min(2), was_full],
                );
                if let Some(word) = [64, 32, 16]
                    .into_iter()
                    .find(|word| end + 1 >= *word && (end + 1) % word < 4)
                {
                    self.features.mark(
                        "burst at a word's edge",
                        &[word, (end + 1) % word, last.into()],
                    );
                }
                self.features.gauge("marbles in one run", run.len());
                if let Some((previous_end, number)) = previous {
                    let gap: usize = start - previous_end;
                    self.features.mark(
                        "bursts apart",
                        &[
                            wave,
                            gap.min(7),
                            between.min(4),
                            usize::from(number == run[0]),
                        ],
                    );
                }
                self.totals[usize::from(run[0]) - 1] += run.len();
                self.reached = [self.reached[0] | first, self.reached[1] | last];
                (previous, between, bursts, ends) =
                    (Some((end, run[0])), 0, bursts + 1, ends | edges);
            }
            start = end;
        }
        let kind = 1 + bursts.min(3) + 4 * ends + 16 * self.merges(&cells[..len]);
        self.features.mark("waves", &[self.last_wave, kind]);
        self.features.gauge("runs in one wave", bursts);
        let alike = self
            .totals
            .iter()
            .zip(earlier)
            .map(|(now, then)| now - then)
            .max()
            .unwrap_or(0);
        self.features.gauge("equal marbles in one wave", alike);
        self.last_wave = kind;
        self.meetings(&cells[..len]);
    }

    /// Notes where an explosion reaches the site of another chain, and what would have touched had that been slower.
    fn meetings(&mut self, cells: &[u8]) {
        let mut fresh = Vec::new();
        let (mut start, stretch) = exploding(&self.line, cells);
        for run in runs(stretch) {
            let end = start + run.len();
            if cells[start] == 0 {
                for &(at, number, wave) in self
                    .explosion_sites
                    .iter()
                    .filter(|site| site.0 == start || site.0 == end)
                {
                    let far_side = self.line.get(if at == end {
                        start.wrapping_sub(1)
                    } else {
                        end
                    });
                    let echo = far_side.map_or(2, |&marble| usize::from(marble == number));
                    self.features
                        .mark("chains meet", &[usize::from(at == end), echo]);
                    self.features.mark(
                        "chains meet after",
                        &[usize::from(at == end), echo, (self.waves - wave).min(3)],
                    );
                }
                self.explosion_sites
                    .retain(|site| !(start..=end).contains(&site.0));
                fresh.push((start, run[0], self.waves));
            }
            start = end;
        }
        self.explosion_sites.append(&mut fresh);
        for site in self.explosion_sites.iter_mut() {
            site.0 = cells[..site.0]
                .iter()
                .filter(|&&marble| marble != 0)
                .count();
        }
    }

    /// Notes the runs that form when the holes in `cells` close. Returns the most pieces in one, up to 3.
    fn merges(&mut self, cells: &[u8]) -> usize {
        // Nothing merges more than a run away from a hole.
        let (first, stretch) = exploding(&self.line, cells);
        let cells = &cells[first.saturating_sub(3)..cells.len().min(first + stretch.len() + 3)];
        let mut pieces = runs(cells).filter(|run| run[0] != 0).peekable();
        let (mut most, mut previous_exploded) = (1, false);
        while let Some(first) = pieces.next() {
            let mut lengths = [first.len(), 0, 0, 0];
            let mut count = 1;
            while let Some(piece) = pieces.next_if(|piece| piece[0] == first[0]) {
                lengths[count.min(3)] = piece.len();
                count += 1;
            }
            let explodes = lengths.iter().sum::<usize>() >= 4;
            if count > 1 {
                let [a, b, c, d] = lengths;
                self.features
                    .mark("merge", &[self.waves.min(1), a, b, c, d]);
                // Whether a scan from either side would find four before it has seen every piece.
                let early = [a + b >= 4, b + c >= 4].map(|enough| usize::from(enough && count > 2));
                self.features.mark(
                    "merge kind",
                    &[
                        count.min(4),
                        early[0],
                        early[1],
                        explodes.into(),
                        previous_exploded.into(),
                    ],
                );
            }
            (most, previous_exploded) = (most.max(count), explodes);
        }
        most.min(3)
    }

    fn regroup(&mut self, step: usize, cells: &[u8]) {
        let (left, groups) = (self.line.len(), count_runs(&self.line));
        let overflow = (groups + 2).saturating_sub(cells.len() / 2).min(4);
        let growth =
            |before: usize| (2 * groups).min(cells.len()).cmp(&before) as isize as usize & 3;
        let last_run = (2 * groups)
            .min(cells.len())
            .checked_sub(2)
            .map_or(0, |pair| usize::from(cells[pair]));
        let ends = usize::from(self.reached[0]) + 2 * usize::from(self.reached[1]);
        let play = self.waves.min(2) + 3 * ends + 12 * self.strike_kind;
        let outcome = overflow + 5 * growth(left) + 20 * left.min(2);

        self.features
            .mark("spell", &[bucket(self.waves), ends, left.min(4), overflow]);
        self.features.mark(
            "regroup",
            &[
                overflow,
                growth(left),
                growth(self.len_at_start),
                last_run,
                groups.min(3),
            ],
        );
        self.features.mark("spells", &[self.last_spell, play]);
        if left < 3 && self.waves > 0 {
            self.features.mark(
                "wiped out",
                &[
                    left,
                    bucket(self.len_at_start) / 2,
                    bucket(self.case.spells().len() - step),
                ],
            );
        }
        if let (Some(spell), Some(&freed)) =
            (self.case.spells().get(step), self.line.get(2 * groups))
        {
            // The line has got shorter, and a later spell will meet whatever lies at its new end.
            let end = [cells[2 * groups - 2], cells[2 * groups - 1]]
                .map(|marble| usize::from(marble == freed));
            let reaches_end = usize::from(struck(*spell).any(|index| index + 2 >= 2 * groups));
            self.features.mark(
                "freed",
                &[end[0], end[1], (left - 2 * groups).min(4), reaches_end],
            );
        }
        if self.waves > 0 {
            self.features
                .mark("scores after", &[self.last_spell, last_run, ends]);
            let last = usize::from(step == self.case.spells().len());
            self.features.mark("scores at", &[bucket(step), last]);
            self.features.mark(
                "scores by",
                &[
                    self.case.side(),
                    self.case.spells()[step - 1].direction as usize,
                    ends,
                ],
            );
            for (age, &earlier) in self.unseen.iter().rev().take(3).enumerate() {
                self.features.mark("shows", &[earlier, age]);
            }
            self.unseen.clear();
            self.features.gauge(
                "marbles before overflow",
                std::mem::take(&mut self.unseen_most),
            );
        }
        self.unseen
            .push(outcome + 60 * play.min(2) + 180 * self.strike_kind);
        self.last_spell = 1 + outcome + 60 * self.waves.min(1);
        self.features.gauge("waves in one spell", self.waves);
        self.features
            .gauge("marbles lost in one spell", self.len_at_start - left);
        let last_struck = struck(self.case.spells()[step - 1])
            .next_back()
            .unwrap_or(0);
        self.features.gauge(
            "marbles lost beyond the strike",
            (self.len_at_start - left).saturating_sub(last_struck),
        );
        self.unseen_most = self.unseen_most.max(2 * groups);
    }

    /// Notes boards and spells that come again, which is what caches and cycle detection live on.
    fn note_repeats(&mut self, step: usize, cells: &[u8]) {
        let spells = self.case.spells();
        if spells.len() < 3 {
            return;
        }
        let digest = cells.iter().fold(0u64, |digest, &marble| {
            (digest.rotate_left(5) ^ u64::from(marble)).wrapping_mul(0x0100_0000_01b3)
        });
        let scores = usize::from(self.waves > 0);
        if let Some(then) = self.boards.iter().rposition(|&earlier| earlier == digest)
            && cells[0] != 0
        {
            let period = step - then;
            let repeats = (step..spells.len())
                .take_while(|&later| spells[later] == spells[later - period])
                .count();
            let to_the_end = usize::from(step + repeats == spells.len());
            self.features.mark(
                "board again",
                &[
                    bucket(period),
                    scores,
                    bucket(repeats / period) / 2,
                    (repeats % period).min(1),
                    to_the_end,
                ],
            );
        }
        self.boards.push(digest);
        let Some(then) = (1..step).rfind(|&earlier| spells[earlier - 1] == spells[step - 1]) else {
            return;
        };
        let idle = |step: usize| usize::from(self.boards[step] == self.boards[step - 1]);
        let same_board = usize::from(self.boards[then - 1] == self.boards[step - 1]);
        self.features.mark(
            "spell again",
            &[
                (step - then).min(3),
                idle(then),
                idle(step),
                same_board,
                scores,
            ],
        );
    }
}
