//! The pool of interesting cases that a search mutates.
//!
//! A case makes a bid for each thing that it shows: a branch, a pair of operands, a quantity. Each thing belongs to the
//! highest bid so far, and a case that wins anything is worth keeping. What a bid is worth is up to the search. Equal
//! bids keep the first case that shows each thing. With a case's cost as a negative score, the cheapest is kept.

use foldhash::HashMap;

/// A case's claim to one thing that it shows.
#[derive(Clone, Copy, Debug)]
pub struct Bid {
    pub key: u64,
    pub score: f64,
    /// It must beat the best score by more than this, or the pool would fill with near copies.
    pub margin: f64,
}

impl Bid {
    /// Wins if its score is the highest so far.
    pub fn new(key: u64, score: f64) -> Self {
        Self {
            key,
            score,
            margin: 0.0,
        }
    }

    /// Wins only if nobody has bid for `key` before.
    pub fn if_unseen(key: u64) -> Self {
        Self::new(key, 0.0)
    }
}

/// What is known of one key.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub key: u64,
    /// How many cases have bid for it.
    pub sightings: u32,
    /// The member that showed it first, and the one that holds it now.
    pub first: Option<usize>,
    pub leader: Option<usize>,
    best: f64,
}

/// Members, and the keys that they hold. Both are numbered in the order in which they came.
#[derive(Debug)]
pub struct Pool<T> {
    pub members: Vec<T>,
    standings: Vec<Standing>,
    numbers: HashMap<u64, usize>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self {
            members: Vec::new(),
            standings: Vec::new(),
            numbers: HashMap::default(),
        }
    }
}

impl<T> Pool<T> {
    /// Returns the numbers of the keys that the bids win. They belong to the member that is pushed next.
    pub fn bid(&mut self, bids: impl IntoIterator<Item = Bid>) -> Vec<usize> {
        self.settle(bids, Some(self.members.len()))
    }

    /// Counts the keys of a case that will not be a member, and returns how many had not been seen.
    pub fn see(&mut self, keys: &[u64]) -> usize {
        self.settle(keys.iter().copied().map(Bid::if_unseen), None)
            .len()
    }

    fn settle(&mut self, bids: impl IntoIterator<Item = Bid>, bidder: Option<usize>) -> Vec<usize> {
        let mut won = Vec::new();
        for Bid { key, score, margin } in bids {
            let number = *self.numbers.entry(key).or_insert(self.standings.len());
            if number == self.standings.len() {
                self.standings.push(Standing {
                    key,
                    sightings: 0,
                    first: bidder,
                    leader: None,
                    best: f64::NEG_INFINITY,
                });
            }
            let standing = &mut self.standings[number];
            standing.sightings += 1;
            if score - margin > standing.best {
                (standing.best, standing.leader) = (score, bidder);
                won.push(number);
            }
        }
        won
    }

    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// Where `key` is among the standings.
    fn number_of(&self, key: u64) -> Option<usize> {
        self.numbers.get(&key).copied()
    }

    pub fn leader(&self, key: u64) -> Option<usize> {
        self.standings[self.number_of(key)?].leader
    }

    pub fn sightings(&self, key: u64) -> u32 {
        self.number_of(key)
            .map_or(0, |number| self.standings[number].sightings)
    }

    /// The member with the most merit among `rivals`. Of equals, the last is taken.
    pub fn tournament(
        &self,
        rivals: impl IntoIterator<Item = usize>,
        merit: impl Fn(usize, &T) -> f64,
    ) -> Option<usize> {
        rivals
            .into_iter()
            .filter_map(|index| Some((index, merit(index, self.members.get(index)?))))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_goes_to_the_first_bid_and_then_only_to_a_clearly_higher_one() {
        let mut pool = Pool::default();
        for (score, wins) in [(5.0, true), (5.0, false), (6.0, false), (6.5, true)] {
            let won = pool.bid([Bid {
                key: 9,
                score,
                margin: 1.0,
            }]);
            assert_eq!(won.len(), usize::from(wins), "{score}");
            pool.members.extend(wins.then_some(score));
        }
        assert_eq!(
            (pool.standings()[0].leader, pool.sightings(9)),
            (Some(1), 4)
        );
        assert_eq!(pool.tournament([0, 1, 7], |_, score| -score), Some(0));
    }

    #[test]
    fn a_key_that_was_only_seen_is_no_longer_new() {
        let mut pool = Pool::<()>::default();
        assert_eq!((pool.see(&[1, 2]), pool.see(&[2, 3])), (2, 1));
        assert_eq!(pool.bid([3, 4].map(Bid::if_unseen)), [3]);
    }
}
