//! What a traced build records of one run.
//!
//! A *site* is a basic block or a comparison in the program, and has a number. A trace is two native 32-bit lengths in
//! bytes, and two lists of those lengths:
//!
//! | List | Item |
//! |---|---|
//! | The comparisons | A site and both operands, each of 64 bits |
//! | How often each site ran | A site and a count, each of 32 bits |
//!
//! A long run's comparisons are cut short, but its counts are right.

pub struct Trace<'a> {
    comparisons: &'a [u8],
    counts: &'a [u8],
}

#[derive(Clone, Copy)]
pub struct Comparison {
    pub site: u32,
    pub left: i64,
    pub right: i64,
}

const HEADER: usize = 8;

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes)
}

/// Takes the first trace off `traces`. It is empty if there is none.
pub fn split_first<'a>(traces: &mut &'a [u8]) -> &'a [u8] {
    let lengths = words(traces).take(2).map(|length| length as usize);
    traces
        .split_off(..HEADER + lengths.sum::<usize>())
        .unwrap_or_default()
}

impl<'a> Trace<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (header, mut rest) = bytes.split_at_checked(HEADER)?;
        let mut lists = words(header).map(|length| rest.split_off(..length as usize));
        Some(Self {
            comparisons: lists.next()??,
            counts: lists.next()??,
        })
    }

    pub fn comparisons(&self) -> impl Iterator<Item = Comparison> {
        let triples = self.comparisons.as_chunks().0.as_chunks().0;
        triples.iter().map(|triple| {
            let [site, left, right] = triple.map(i64::from_ne_bytes);
            Comparison {
                site: site as u32,
                left,
                right,
            }
        })
    }

    /// How often each of the first `sites` ran.
    pub fn counts(&self, sites: usize) -> Vec<u32> {
        let mut counts = vec![0u32; sites];
        for pair in self.counts.as_chunks().0.as_chunks().0 {
            let [site, count] = pair.map(u32::from_ne_bytes);
            if let Some(own) = counts.get_mut(site as usize) {
                *own = count;
            }
        }
        counts
    }
}
