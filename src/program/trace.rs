//! What a traced build records of one run.
//!
//! A *site* is a basic block or a comparison in the program, and has a number. A trace is four native 32-bit lengths in
//! bytes, and four lists of those lengths:
//!
//! | List | Item |
//! |---|---|
//! | The blocks that ran, in order | A 32-bit site |
//! | The different paths | A [`Path`], as two 32-bit numbers |
//! | The comparisons | A site and both operands, each of 64 bits |
//! | How often each site ran | A site and a count, each of 32 bits |
//!
//! A compiled program finds its own paths, and leaves the first list empty. Python would be slow at that, and leaves the
//! second empty, and the last too if the first is whole. A long run's lists are cut short, but its counts are right.

pub struct Trace<'a> {
    hits: &'a [u8],
    paths: &'a [u8],
    comparisons: &'a [u8],
    counts: &'a [u8],
}

/// Eight blocks that ran one after the other.
#[derive(Clone, Copy)]
pub struct Path {
    pub last: u32,
    pub hash: u32,
}

#[derive(Clone, Copy)]
pub struct Comparison {
    pub site: u32,
    pub left: i64,
    pub right: i64,
}

const HEADER: usize = 16;

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes)
}

/// Takes the first trace off `traces`. It is empty if there is none.
pub fn split_first<'a>(traces: &mut &'a [u8]) -> &'a [u8] {
    let lengths = words(traces).take(4).map(|length| length as usize);
    traces
        .split_off(..HEADER + lengths.sum::<usize>())
        .unwrap_or_default()
}

impl<'a> Trace<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (header, mut rest) = bytes.split_at_checked(HEADER)?;
        let mut lists = words(header).map(|length| rest.split_off(..length as usize));
        Some(Self {
            hits: lists.next()??,
            paths: lists.next()??,
            comparisons: lists.next()??,
            counts: lists.next()??,
        })
    }

    /// Some may come more than once.
    pub fn paths(&self) -> impl Iterator<Item = Path> {
        let pairs = self.paths.as_chunks().0.as_chunks().0.iter();
        let listed = pairs.map(|pair| {
            let [last, hash] = pair.map(u32::from_ne_bytes);
            Path { last, hash }
        });
        let mix = |number: u64| number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut last_blocks = 0u64;
        listed.chain(words(self.hits).map(move |last| {
            // Each step moves the earlier blocks up by a byte, so the ninth last has left no trace.
            last_blocks = last_blocks << 8 ^ mix(u64::from(last) + 1);
            let hash = (mix(last_blocks ^ last_blocks >> 32) >> 32) as u32;
            Path { last, hash }
        }))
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
        let mut add = |site: u32, more: u32| {
            if let Some(count) = counts.get_mut(site as usize) {
                *count = count.saturating_add(more);
            }
        };
        if self.counts.is_empty() {
            words(self.hits).for_each(|site| add(site, 1));
        }
        for pair in self.counts.as_chunks().0.as_chunks().0 {
            let [site, count] = pair.map(u32::from_ne_bytes);
            add(site, count);
        }
        counts
    }
}
