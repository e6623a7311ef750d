//! Tells slow from hanging, and keeps heavy cases from eating a slow program's budget.
//!
//! A case's load is a plain program's work on it, where 1 is the largest input. Running out of time is a
//! failure only on a light case. On a heavy one it is a note, and lowers the ceiling for later cases.

use std::time::Duration;

use crate::program::keep_input;

/// A correct program that needs ten times the limit on the largest input still meets it on these.
const LIGHT: f64 = 0.07;
/// From here on, a case's time is charged to the heavy share.
const HEAVY: f64 = 0.02;
/// The first wait for a light case in a search, unless the program has shown that it needs more.
const USUAL_WAIT: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Pace {
    light_time: Duration,
    heavy_time: Duration,
    slowest_light: Duration,
    heaviest_tried: f64,
    /// Cases from this load up are skipped.
    ceiling: Option<f64>,
    rationed: u64,
    /// The heaviest case that was slow: its load, what happened, and its input.
    slow_case: Option<(f64, String, String)>,
}

pub fn is_light(load: f64) -> bool {
    load <= LIGHT
}

impl Pace {
    /// With `ration`, heavy cases get about half of the time, but a new heaviest is always tried.
    pub fn admits(&mut self, load: f64, ration: bool) -> bool {
        if self.ceiling.is_some_and(|ceiling| load >= ceiling) {
            return false;
        }
        let over_share = self.heavy_time > self.light_time + Duration::from_secs(1);
        if ration && over_share && load > HEAVY && load < 2.0 * self.heaviest_tried {
            self.rationed += 1;
            return false;
        }
        self.heaviest_tried = self.heaviest_tried.max(load);
        true
    }

    pub fn charge(&mut self, load: f64, time: Duration) {
        *(if load > HEAVY {
            &mut self.heavy_time
        } else {
            &mut self.light_time
        }) += time;
    }

    pub fn finished(&mut self, load: f64, cpu: Duration) {
        if load <= HEAVY {
            self.slowest_light = self.slowest_light.max(cpu);
        }
    }

    pub fn was_slow(&mut self, load: f64, words: String, input: &str) {
        if !is_light(load) {
            self.ceiling = Some(
                self.ceiling
                    .unwrap_or(f64::MAX)
                    .min((load / 2.0).max(LIGHT * 1.01)),
            );
        }
        if self
            .slow_case
            .as_ref()
            .is_none_or(|(heaviest, ..)| load > *heaviest)
        {
            self.slow_case = Some((load, words, input.to_owned()));
        }
    }

    /// A light case that times out is run again under the whole `limit`. A heavy one is not, so it gets that at once.
    pub fn search_wait(&self, load: f64, limit: Duration) -> Duration {
        let usual = USUAL_WAIT.max(self.slowest_light * 3);
        if is_light(load) {
            usual
        } else {
            usual.max(limit)
        }
    }

    /// While shrinking a hang: long enough for the program's usual runs, and `most` for the largest input.
    pub fn hang_wait(&self, load: f64, most: Duration) -> Duration {
        (Duration::from_millis(150) + self.slowest_light * 2 + most.mul_f64(load.clamp(0.0, 1.0)))
            .min(most)
    }

    pub fn notes(&self) -> Vec<String> {
        let slow = self.slow_case.as_ref().map(|(_, words, input)| {
            let kept = keep_input(input).map(|path| format!(" The input is in {}.", path.display())).unwrap_or_default();
            format!("slow, which a hunt does not count as wrong: {words}.{kept} `hunt --slow` and `judge` check the time limit")
        });
        let rationed = (self.rationed > 0 && slow.is_none()).then(|| {
            format!(
                "{} large cases were skipped to leave time for small ones",
                self.rationed
            )
        });
        slow.into_iter().chain(rationed).collect()
    }
}
