/// Tail of a chunked loop.
pub mod unrolled_argmax {
    pub type Input = Vec<i32>;
    pub fn naive(input: &Input) -> Option<usize> {
        let top = input.iter().max()?;
        input.iter().position(|x| x == top)
    }
    pub fn fast(input: &Input) -> Option<usize> {
        if input.len() < 32 {
            return (0..input.len()).reduce(|a, b| if input[b] > input[a] { b } else { a });
        }
        let body = input.len() / 8 * 8;
        let mut lanes: [usize; 8] = std::array::from_fn(|l| l);
        for base in (8..body).step_by(8) {
            for (l, best) in lanes.iter_mut().enumerate() {
                if input[base + l] > input[*best] {
                    *best = base + l;
                }
            }
        }
        let mut best = lanes.into_iter().min_by_key(|&i| (std::cmp::Reverse(input[i]), i))?;
        let top = input[best];
        for i in body..input.len() {
            if input[i] > top {
                best = i;
            }
        }
        Some(best)
    }
}

/// Carry in a wide accumulator.
pub mod inet_checksum {
    pub type Input = Vec<u16>;
    pub fn naive(input: &Input) -> u16 {
        let mut sum = 0u32;
        for &w in input {
            sum += w as u32;
            if sum > 0xFFFF {
                sum -= 0xFFFF;
            }
        }
        !(sum as u16)
    }
    pub fn fast(input: &Input) -> u16 {
        let mut sum = 0u64;
        for pair in input.chunks(2) {
            sum += pair[0] as u64 | (pair.get(1).copied().unwrap_or(0) as u64) << 16;
        }
        sum = (sum & 0xFFFF_FFFF) + (sum >> 32);
        sum = (sum & 0xFFFF_FFFF) + (sum >> 32);
        sum = (sum & 0xFFFF) + (sum >> 16);
        !(sum as u16)
    }
}

/// Union-find.
pub mod two_colouring {
    pub type Input = Vec<(u8, u8)>;
    const N: usize = 48;
    pub fn naive(input: &Input) -> Vec<bool> {
        let mut group: [usize; N] = std::array::from_fn(|i| i);
        let mut side = [false; N];
        input
            .iter()
            .map(|&(a, b)| {
                let (a, b) = (a as usize % N, b as usize % N);
                if group[a] == group[b] {
                    return side[a] != side[b];
                }
                let (from, to, flip) = (group[b], group[a], side[a] == side[b]);
                for i in 0..N {
                    if group[i] == from {
                        group[i] = to;
                        side[i] ^= flip;
                    }
                }
                true
            })
            .collect()
    }
    fn find(up: &mut [usize; N], odd: &mut [bool; N], x: usize) -> (usize, bool) {
        let (mut root, mut total) = (x, false);
        while up[root] != root {
            total ^= odd[root];
            root = up[root];
        }
        let (mut at, mut rest) = (x, total);
        while at != root {
            let next = up[at];
            up[at] = root;
            odd[at] = rest;
            rest ^= odd[at];
            at = next;
        }
        (root, total)
    }
    pub fn fast(input: &Input) -> Vec<bool> {
        let mut up: [usize; N] = std::array::from_fn(|i| i);
        let (mut odd, mut size) = ([false; N], [1usize; N]);
        input
            .iter()
            .map(|&(a, b)| {
                let (ra, pa) = find(&mut up, &mut odd, a as usize % N);
                let (rb, pb) = find(&mut up, &mut odd, b as usize % N);
                if ra == rb {
                    return pa != pb;
                }
                let (big, small) = if size[ra] >= size[rb] { (ra, rb) } else { (rb, ra) };
                up[small] = big;
                odd[small] = pa == pb;
                size[big] += size[small];
                true
            })
            .collect()
    }
}

/// Cache invalidation.
pub mod block_totals {
    pub type Input = (Vec<i32>, Vec<Op>);
    #[derive(Clone, Debug, serde::Deserialize, proptest_derive::Arbitrary, hegel::DefaultGenerator, bolero::TypeGenerator)]
    pub enum Op {
        Push(i32),
        Set(u16, i32),
        SwapRemove(u16),
        Total,
    }
    const BLOCK: usize = 16;
    pub fn naive(input: &Input) -> Vec<i64> {
        let (mut v, mut out) = (input.0.clone(), Vec::new());
        for op in &input.1 {
            let n = v.len();
            match *op {
                Op::Push(x) => v.push(x),
                Op::Set(i, x) if n > 0 => v[i as usize % n] = x,
                Op::SwapRemove(i) if n > 0 => {
                    v.swap_remove(i as usize % n);
                }
                Op::Total => out.push(v.iter().map(|&x| x as i64).sum()),
                _ => {}
            }
        }
        out
    }
    pub fn fast(input: &Input) -> Vec<i64> {
        let (mut v, mut out) = (input.0.clone(), Vec::new());
        let mut cache = std::collections::HashMap::<usize, i64>::new();
        let add = |b: &[i32]| b.iter().map(|&x| x as i64).sum::<i64>();
        for op in &input.1 {
            let n = v.len();
            match *op {
                Op::Push(x) => v.push(x),
                Op::Set(i, x) if n > 0 => {
                    v[i as usize % n] = x;
                    cache.remove(&(i as usize % n / BLOCK));
                }
                Op::SwapRemove(i) if n > 0 => {
                    v.swap_remove(i as usize % n);
                    cache.remove(&(i as usize % n / BLOCK));
                }
                Op::Total => {
                    let blocks = v.chunks_exact(BLOCK);
                    let tail = add(blocks.remainder());
                    let full: i64 = blocks.enumerate().map(|(k, b)| *cache.entry(k).or_insert_with(|| add(b))).sum();
                    out.push(full + tail);
                }
                _ => {}
            }
        }
        out
    }
}

/// Duplicates.
pub mod window_minimum {
    pub type Input = (Vec<i64>, u8);
    pub fn naive(input: &Input) -> Vec<i64> {
        input.0.windows(input.1 as usize % 32 + 1).map(|w| *w.iter().min().unwrap()).collect()
    }
    pub fn fast(input: &Input) -> Vec<i64> {
        let (v, k) = (&input.0, input.1 as usize % 32 + 1);
        let (mut q, mut out) = (std::collections::VecDeque::new(), Vec::new());
        for (i, &x) in v.iter().enumerate() {
            if i >= k && q.front() == Some(&v[i - k]) {
                q.pop_front();
            }
            while q.back().is_some_and(|&b| b >= x) {
                q.pop_back();
            }
            q.push_back(x);
            if i + 1 >= k {
                out.push(q[0]);
            }
        }
        out
    }
}

/// Off-by-one past an algorithm switch.
pub mod posting_intersection {
    pub type Input = (Vec<u32>, Vec<u32>);
    fn list(v: &[u32]) -> Vec<u32> {
        let mut v = v.to_vec();
        v.sort();
        v.dedup();
        v
    }
    pub fn naive(input: &Input) -> Vec<u32> {
        list(&input.0).into_iter().filter(|x| input.1.contains(x)).collect()
    }
    pub fn fast(input: &Input) -> Vec<u32> {
        let (mut a, mut b) = (list(&input.0), list(&input.1));
        if a.len() > b.len() {
            std::mem::swap(&mut a, &mut b);
        }
        let skip = b.len() >= 64 && b.len() >= 8 * a.len();
        let (mut out, mut j) = (Vec::new(), 0);
        for x in a {
            while skip && j + 16 <= b.len() && b[j + 15] <= x {
                j += 16;
            }
            while j < b.len() && b[j] < x {
                j += 1;
            }
            if b.get(j) == Some(&x) {
                out.push(x);
            }
        }
        out
    }
}

/// Hash table deletion.
pub mod shifting_map {
    pub type Input = Vec<Op>;
    #[derive(Clone, Debug, serde::Deserialize, proptest_derive::Arbitrary, hegel::DefaultGenerator, bolero::TypeGenerator)]
    pub enum Op {
        Put(u64, u8),
        Delete(u64),
        Get(u64),
    }
    const SLOTS: usize = 32;
    const LIMIT: usize = 24;
    pub fn naive(input: &Input) -> Vec<Option<u8>> {
        let mut m = std::collections::BTreeMap::new();
        input
            .iter()
            .map(|op| match *op {
                Op::Put(k, v) if m.len() < LIMIT || m.contains_key(&k) => m.insert(k, v),
                Op::Put(..) => None,
                Op::Delete(k) => m.remove(&k),
                Op::Get(k) => m.get(&k).copied(),
            })
            .collect()
    }
    fn home(k: u64) -> usize {
        (k.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 59) as usize
    }
    fn probe(t: &[Option<(u64, u8)>; SLOTS], k: u64) -> usize {
        (0..SLOTS).map(|d| (home(k) + d) % SLOTS).find(|&i| t[i].is_none_or(|e| e.0 == k)).unwrap()
    }
    pub fn fast(input: &Input) -> Vec<Option<u8>> {
        let (mut t, mut len) = ([None; SLOTS], 0);
        input
            .iter()
            .map(|op| match *op {
                Op::Put(k, v) => {
                    let i = probe(&t, k);
                    if t[i].is_none() {
                        if len == LIMIT {
                            return None;
                        }
                        len += 1;
                    }
                    t[i].replace((k, v)).map(|e| e.1)
                }
                Op::Delete(k) => {
                    let start = probe(&t, k);
                    let old = t[start].take()?;
                    len -= 1;
                    let mut hole = start;
                    for d in 1..SLOTS {
                        let j = (start + d) % SLOTS;
                        let Some(e) = t[j] else { break };
                        if !(hole < home(e.0) && home(e.0) <= j) {
                            t[hole] = t[j].take();
                            hole = j;
                        }
                    }
                    Some(old.1)
                }
                Op::Get(k) => t[probe(&t, k)].map(|e| e.1),
            })
            .collect()
    }
}

/// Escapes in a parser.
pub mod string_literal_end {
    pub type Input = String;
    pub fn naive(input: &Input) -> Option<usize> {
        let mut escaped = false;
        for (i, c) in input.char_indices() {
            if c == '"' && !escaped {
                return Some(i);
            }
            escaped = c == '\\' && !escaped;
        }
        None
    }
    pub fn fast(input: &Input) -> Option<usize> {
        input.match_indices('"').map(|m| m.0).find(|&i| {
            let before = &input[..i];
            !before.ends_with('\\') || before.ends_with("\\\\")
        })
    }
}

/// UTF-8.
pub mod utf8_check {
    pub type Input = Vec<u8>;
    pub fn naive(input: &Input) -> bool {
        std::str::from_utf8(input).is_ok()
    }
    pub fn fast(input: &Input) -> bool {
        let mut i = 0;
        while i < input.len() {
            let lead = input[i];
            if lead < 0x80 {
                i += 1;
                continue;
            }
            let (len, least) = match lead.leading_ones() {
                2 => (2, 0x80),
                3 => (3, 0x800),
                4 => (4, 0x1_0000),
                _ => return false,
            };
            let Some(rest) = input.get(i + 1..i + len) else { return false };
            let mut point = (lead & (0x7F >> len)) as u32;
            for &b in rest {
                if b & 0xC0 != 0x80 {
                    return false;
                }
                point = point << 6 | (b & 0x3F) as u32;
            }
            if point < least || point > 0x10_FFFF {
                return false;
            }
            i += len;
        }
        true
    }
}

/// Bit packing.
pub mod packed_column {
    pub type Input = Vec<u64>;
    pub fn naive(input: &Input) -> Vec<u64> {
        input.clone()
    }
    pub fn fast(input: &Input) -> Vec<u64> {
        let base = input.iter().copied().min().unwrap_or(0);
        let spread = input.iter().fold(1, |m, &x| m | (x - base));
        let width = 64 - spread.leading_zeros() as usize;
        let mut bytes = vec![0u8; (input.len() * width).div_ceil(8) + 16];
        for (i, &x) in input.iter().enumerate() {
            let bit = i * width;
            let shifted = ((x - base) as u128) << (bit % 8);
            for (slot, b) in bytes[bit / 8..].iter_mut().zip(shifted.to_le_bytes()) {
                *slot |= b;
            }
        }
        (0..input.len())
            .map(|i| {
                let bit = i * width;
                let word = u64::from_le_bytes(bytes[bit / 8..bit / 8 + 8].try_into().unwrap());
                base + ((word >> (bit % 8)) & (u64::MAX >> (64 - width)))
            })
            .collect()
    }
}

/// Integer overflow.
pub mod limb_subtract {
    pub type Input = ([u64; 4], [u64; 4]);
    pub fn naive(input: &Input) -> ([u64; 4], bool) {
        let (mut out, mut borrow) = ([0; 4], 0i128);
        for i in 0..4 {
            let d = input.0[i] as i128 - input.1[i] as i128 - borrow;
            out[i] = d as u64;
            borrow = (d < 0) as i128;
        }
        (out, borrow != 0)
    }
    pub fn fast(input: &Input) -> ([u64; 4], bool) {
        let (mut out, mut borrow) = ([0; 4], false);
        for i in 0..4 {
            (out[i], borrow) = input.0[i].overflowing_sub(input.1[i].wrapping_add(borrow as u64));
        }
        (out, borrow)
    }
}

/// Wide copy in a decompressor.
pub mod lz_expand {
    pub type Input = Vec<Op>;
    #[derive(Clone, Debug, serde::Deserialize, proptest_derive::Arbitrary, hegel::DefaultGenerator, bolero::TypeGenerator)]
    pub enum Op {
        Literal(u8),
        Copy(u16, u8),
    }
    pub fn naive(input: &Input) -> Vec<u8> {
        let mut out = Vec::new();
        for op in input {
            match *op {
                Op::Literal(b) => out.push(b),
                Op::Copy(d, n) if !out.is_empty() => {
                    let dist = d as usize % out.len() + 1;
                    for _ in 0..n % 32 + 3 {
                        out.push(out[out.len() - dist]);
                    }
                }
                _ => {}
            }
        }
        out
    }
    pub fn fast(input: &Input) -> Vec<u8> {
        let mut out = Vec::new();
        for op in input {
            match *op {
                Op::Literal(b) => out.push(b),
                Op::Copy(d, n) if !out.is_empty() => {
                    let (at, len) = (out.len(), n as usize % 32 + 3);
                    let back = d as usize % at;
                    let from = at - back - 1;
                    out.resize(at + len + 16, 0);
                    if at - from >= 15 {
                        for o in (0..len).step_by(16) {
                            out.copy_within(from + o..from + o + 16, at + o);
                        }
                    } else {
                        for o in 0..len {
                            out[at + o] = out[from + o];
                        }
                    }
                    out.truncate(at + len);
                }
                _ => {}
            }
        }
        out
    }
}

/// Threshold of a bit-parallel path.
pub mod common_subsequence {
    pub type Input = (Vec<u8>, Vec<u8>);
    fn clip(v: &[u8]) -> &[u8] {
        &v[..v.len().min(150)]
    }
    fn table(a: &[u8], b: &[u8]) -> u32 {
        let mut row = vec![0u32; b.len() + 1];
        for &x in a {
            let mut diag = 0;
            for (j, &y) in b.iter().enumerate() {
                let up = row[j + 1];
                row[j + 1] = if x == y { diag + 1 } else { up.max(row[j]) };
                diag = up;
            }
        }
        row[b.len()]
    }
    pub fn naive(input: &Input) -> u32 {
        table(clip(&input.0), clip(&input.1))
    }
    pub fn fast(input: &Input) -> u32 {
        let (mut a, mut b) = (clip(&input.0), clip(&input.1));
        if a.len() > b.len() {
            std::mem::swap(&mut a, &mut b);
        }
        if a.len() > 64 {
            return table(a, b);
        }
        let mut masks = [0u64; 256];
        for (i, &c) in a.iter().enumerate() {
            masks[c as usize] |= 1 << i;
        }
        let mut v = u64::MAX;
        for &c in b {
            let u = v & masks[c as usize];
            v = v.wrapping_add(u) | (v - u);
        }
        (!v & (1u64.wrapping_shl(a.len() as u32) - 1)).count_ones()
    }
}

/// Case folding.
pub mod caseless_equal {
    pub type Input = (String, String);
    pub fn naive(input: &Input) -> bool {
        input.0.to_ascii_lowercase() == input.1.to_ascii_lowercase()
    }
    pub fn fast(input: &Input) -> bool {
        let (a, b) = (input.0.as_bytes(), input.1.as_bytes());
        a.len() == b.len() && a.iter().zip(b).all(|(&x, &y)| x == y || (x ^ y == 0x20 && (b'A'..=b'z').contains(&x) && (b'A'..=b'~').contains(&y)))
    }
}

/// Padding that collides with data.
pub mod inline_keys {
    use std::collections::HashSet;
    pub type Input = Vec<Vec<u8>>;
    pub fn naive(input: &Input) -> usize {
        input.iter().collect::<std::collections::BTreeSet<_>>().len()
    }
    pub fn fast(input: &Input) -> usize {
        let (mut short, mut long) = (HashSet::new(), HashSet::new());
        for key in input {
            if key.len() <= 8 {
                let mut cell = [0u8; 8];
                cell[7] = key.len() as u8;
                cell[..key.len()].copy_from_slice(key);
                short.insert(u64::from_le_bytes(cell));
            } else {
                long.insert(key);
            }
        }
        short.len() + long.len()
    }
}

/// Ring wrap-around.
pub mod replay_window {
    pub type Input = Vec<u16>;
    const WINDOW: u16 = 256;
    pub fn naive(input: &Input) -> Vec<bool> {
        let (mut seen, mut top) = (std::collections::BTreeSet::new(), 0u16);
        input
            .iter()
            .map(|&seq| {
                top = top.max(seq);
                top - seq < WINDOW && seen.insert(seq)
            })
            .collect()
    }
    pub fn fast(input: &Input) -> Vec<bool> {
        const WORDS: usize = WINDOW as usize / 64;
        let (mut ring, mut top) = ([0u64; WORDS], 0u16);
        input
            .iter()
            .map(|&seq| {
                let word = seq as usize / 64;
                if seq > top {
                    for w in (top as usize / 64 + 1..=word).take(WORDS) {
                        ring[w % WORDS] = 0;
                    }
                    top = seq;
                } else if top - seq >= WINDOW {
                    return false;
                }
                let bit = 1u64 << (seq % 64);
                let fresh = ring[word % WORDS] & bit == 0;
                ring[word % WORDS] |= bit;
                fresh
            })
            .collect()
    }
}

/// Floats.
pub mod radix_ranks {
    pub type Input = Vec<f64>;
    fn values(input: &Input) -> Vec<f64> {
        input.iter().copied().filter(|x| !x.is_nan()).take(400).collect()
    }
    pub fn naive(input: &Input) -> Vec<usize> {
        let v = values(input);
        v.iter().map(|x| v.iter().filter(|y| *y < x).count()).collect()
    }
    pub fn fast(input: &Input) -> Vec<usize> {
        let key = |x: f64| if x.is_sign_negative() { !x.to_bits() } else { x.to_bits() | 1 << 63 };
        let keys: Vec<u64> = values(input).into_iter().map(key).collect();
        let mut sorted = keys.clone();
        sorted.sort_unstable();
        keys.iter().map(|k| sorted.partition_point(|s| s < k)).collect()
    }
}

/// State carried between chunks.
pub mod streamed_newlines {
    pub type Input = Vec<String>;
    pub fn naive(input: &Input) -> String {
        input.concat().replace("\r\n", "\n").replace('\r', "\n")
    }
    pub fn fast(input: &Input) -> String {
        let (mut out, mut after_cr) = (String::new(), false);
        for chunk in input {
            let body = if after_cr { chunk.strip_prefix('\n').unwrap_or(chunk) } else { chunk };
            let mut pieces = body.split('\r');
            out.push_str(pieces.next().unwrap_or(""));
            for piece in pieces {
                out.push('\n');
                out.push_str(piece.strip_prefix('\n').unwrap_or(piece));
            }
            after_cr = chunk.ends_with('\r');
        }
        out
    }
}

/// Narrow generation counter.
pub mod stamped_set {
    pub type Input = Vec<Op>;
    #[derive(Clone, Debug, serde::Deserialize, proptest_derive::Arbitrary, hegel::DefaultGenerator, bolero::TypeGenerator)]
    pub enum Op {
        Visit(u8),
        Clear,
    }
    pub fn naive(input: &Input) -> Vec<bool> {
        let (mut seen, mut out) = ([false; 256], Vec::new());
        for op in input {
            match *op {
                Op::Visit(k) => out.push(std::mem::replace(&mut seen[k as usize], true)),
                Op::Clear => seen.fill(false),
            }
        }
        out
    }
    pub fn fast(input: &Input) -> Vec<bool> {
        let (mut stamp, mut epoch, mut out) = ([0u8; 256], 1u8, Vec::new());
        for op in input {
            match *op {
                Op::Visit(k) => out.push(std::mem::replace(&mut stamp[k as usize], epoch) == epoch),
                Op::Clear => epoch = epoch.checked_add(1).unwrap_or(1),
            }
        }
        out
    }
}

/// Intervals.
pub mod covered_points {
    pub type Input = (Vec<(i32, i32)>, Vec<i32>);
    pub fn naive(input: &Input) -> Vec<bool> {
        input.1.iter().map(|&p| input.0.iter().any(|&(a, b)| a.min(b) <= p && p <= a.max(b))).collect()
    }
    pub fn fast(input: &Input) -> Vec<bool> {
        let mut spans: Vec<(i32, i32)> = input.0.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        spans.sort_unstable();
        let mut merged: Vec<(i32, i32)> = Vec::new();
        for (lo, hi) in spans {
            match merged.last_mut() {
                Some(last) if lo <= last.1 + 1 => last.1 = last.1.max(hi),
                _ => merged.push((lo, hi)),
            }
        }
        input
            .1
            .iter()
            .map(|&p| merged.get(merged.partition_point(|s| s.1 < p)).is_some_and(|s| s.0 <= p))
            .collect()
    }
}

pub const FAULTS: &[crate::Fault] = faults![unrolled_argmax, inet_checksum, two_colouring, block_totals, window_minimum, posting_intersection, shifting_map, string_literal_end, utf8_check, packed_column, limb_subtract, lz_expand, common_subsequence, caseless_equal, inline_keys, replay_window, radix_ranks, streamed_newlines, stamped_set, covered_points];
