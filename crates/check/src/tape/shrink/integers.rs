//! Searches among whole numbers, with as few tries as it can.

/// Looks for a small distance, below `current`, for which `fails` says yes. It assumes that larger ones fail too.
pub fn least(current: u128, mut fails: impl FnMut(u128) -> bool) {
    if current == 0 || fails(0) || current == 1 || fails(1) {
        return;
    }
    // Most numbers cannot move at all, and these three tries show it.
    let nearby = [current / 2, current - 1, current - 2];
    let Some(mut high) = nearby
        .into_iter()
        .find(|&distance| distance > 1 && fails(distance))
    else {
        return;
    };
    let mut low: u128 = 1;
    // The number of bits is found first, which spares some fifty tries if a huge number can be small.
    while high / 4 > low {
        let middle = 1 << (low.ilog2() + high.ilog2()).div_ceil(2);
        if fails(middle) {
            high = middle
        } else {
            low = middle
        }
    }
    bisect(low, high, fails);
}

/// A number for which `holds` says yes, while it says no for the one before. It must say no for `low` and yes for `high`.
pub fn bisect(mut low: u128, mut high: u128, mut holds: impl FnMut(u128) -> bool) -> u128 {
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if holds(middle) {
            high = middle
        } else {
            low = middle
        }
    }
    high
}

/// `value`, moved by `amount` in the direction of `goal`.
pub fn toward(value: i128, goal: i128, amount: u128) -> i128 {
    if goal < value {
        value.saturating_sub_unsigned(amount)
    } else {
        value.saturating_add_unsigned(amount)
    }
}

/// Distances below `current` that bisecting passes over, for faults that depend on bits, digits or remainders.
pub fn irregular(current: u128) -> Vec<u128> {
    let mut distances: Vec<u128> = (2..if current < 128 { current } else { 10 }).collect();
    for bit in 0..current.checked_ilog2().map_or(0, |top| top + 1) {
        let power = 1 << bit;
        distances.extend([current & !power, current % power, power]);
        if bit % 8 == 7 || bit % 8 == 0 {
            distances.extend([power - 1, power + 1, current - power]);
        }
    }
    distances.extend([
        current / 10,
        current / 3,
        current.saturating_sub(3),
        current.saturating_sub(10),
    ]);
    distances.retain(|&distance| distance < current);
    distances.sort_unstable();
    distances.dedup();
    distances
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_failing_distance_is_found_in_few_tries() {
        for (threshold, most_tries) in [(0, 1), (2, 12), (10, 14), (900, 20), (1 << 40, 50)] {
            let (mut best, mut tries) = (u128::MAX, 0);
            least(u128::MAX, |distance| {
                tries += 1;
                best = if distance >= threshold {
                    distance
                } else {
                    best
                };
                distance >= threshold
            });
            assert!(
                best == threshold && tries <= most_tries,
                "{threshold}: {best} in {tries}"
            );
        }
    }
}
