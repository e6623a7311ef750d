/// Narrow lane in a vectorized loop.
pub mod quantized_dot {
    pub type Input = Vec<(u8, i8)>;
    pub fn naive(input: &Input) -> i64 {
        input.iter().map(|&(a, w)| a as i64 * w as i64).sum()
    }
    pub fn fast(input: &Input) -> i64 {
        let mut lanes = [0i64; 8];
        let mut blocks = input.chunks_exact(16);
        for block in &mut blocks {
            for (lane, p) in lanes.iter_mut().zip(block.chunks_exact(2)) {
                let lo = p[0].0 as i16 * p[0].1 as i16;
                let hi = p[1].0 as i16 * p[1].1 as i16;
                *lane += lo.saturating_add(hi) as i64;
            }
        }
        let tail: i64 = blocks.remainder().iter().map(|&(a, w)| a as i64 * w as i64).sum();
        lanes.iter().sum::<i64>() + tail
    }
}

/// Ring buffer growth.
pub mod growing_queue {
    pub type Input = Vec<Op>;
    #[derive(Clone, Debug, serde::Deserialize, proptest_derive::Arbitrary, hegel::DefaultGenerator, bolero::TypeGenerator)]
    pub enum Op {
        Push(i32),
        Pop,
        Reserve(u8),
    }
    pub fn naive(input: &Input) -> Vec<Option<i32>> {
        let (mut q, mut out) = (Vec::new(), Vec::new());
        for op in input {
            match *op {
                Op::Push(x) => q.push(x),
                Op::Pop => out.push(if q.is_empty() { None } else { Some(q.remove(0)) }),
                Op::Reserve(_) => {}
            }
        }
        out.extend(q.into_iter().map(Some));
        out
    }
    struct Ring {
        buf: Vec<i32>,
        head: usize,
        len: usize,
    }
    impl Ring {
        fn grow(&mut self, cap: usize) {
            let old = self.buf.len();
            if cap <= old {
                return;
            }
            self.buf.resize(cap, 0);
            let wrapped = (self.head + self.len).saturating_sub(old);
            self.buf.copy_within(0..wrapped.min(cap - old), old);
        }
        fn pop(&mut self) -> Option<i32> {
            if self.len == 0 {
                return None;
            }
            let x = self.buf[self.head];
            self.head = (self.head + 1) % self.buf.len();
            self.len -= 1;
            Some(x)
        }
    }
    pub fn fast(input: &Input) -> Vec<Option<i32>> {
        let mut r = Ring { buf: vec![0; 8], head: 0, len: 0 };
        let mut out = Vec::new();
        for op in input {
            match *op {
                Op::Push(x) => {
                    if r.len == r.buf.len() {
                        r.grow(r.len * 2);
                    }
                    let at = (r.head + r.len) % r.buf.len();
                    r.buf[at] = x;
                    r.len += 1;
                }
                Op::Pop => out.push(r.pop()),
                Op::Reserve(n) => r.grow(r.len + n as usize % 16),
            }
        }
        while let Some(x) = r.pop() {
            out.push(Some(x));
        }
        out
    }
}

/// Cache eviction.
pub mod lru_cache {
    use std::collections::HashMap;
    pub type Input = Vec<Op>;
    #[derive(Clone, Debug, serde::Deserialize, proptest_derive::Arbitrary, hegel::DefaultGenerator, bolero::TypeGenerator)]
    pub enum Op {
        Put(u16, i32),
        Get(u16),
        Remove(u16),
    }
    const CAP: usize = 8;
    pub fn naive(input: &Input) -> Vec<Option<i32>> {
        let mut items: Vec<(u16, i32)> = Vec::new();
        let mut out = Vec::new();
        for op in input {
            match *op {
                Op::Put(k, v) => {
                    items.retain(|e| e.0 != k);
                    items.push((k, v));
                    if items.len() > CAP {
                        items.remove(0);
                    }
                }
                Op::Get(k) => {
                    let hit = items.iter().position(|e| e.0 == k).map(|i| items.remove(i));
                    items.extend(hit);
                    out.push(hit.map(|e| e.1));
                }
                Op::Remove(k) => items.retain(|e| e.0 != k),
            }
        }
        out
    }
    pub fn fast(input: &Input) -> Vec<Option<i32>> {
        let mut map: HashMap<u16, (usize, i32)> = HashMap::new();
        let mut out = Vec::new();
        for (now, op) in input.iter().enumerate() {
            match *op {
                Op::Put(k, v) => {
                    if map.len() == CAP {
                        let oldest = *map.iter().min_by_key(|e| e.1.0).unwrap().0;
                        map.remove(&oldest);
                    }
                    map.insert(k, (now, v));
                }
                Op::Get(k) => out.push(map.get_mut(&k).map(|e| {
                    e.0 = now;
                    e.1
                })),
                Op::Remove(k) => {
                    map.remove(&k);
                }
            }
        }
        out
    }
}

/// Hash table with tombstones.
pub mod probing_set {
    pub type Input = Vec<Op>;
    #[derive(Clone, Debug, serde::Deserialize, proptest_derive::Arbitrary, hegel::DefaultGenerator, bolero::TypeGenerator)]
    pub enum Op {
        Insert(u32),
        Remove(u32),
        Contains(u32),
    }
    pub fn naive(input: &Input) -> Vec<bool> {
        let mut set = std::collections::BTreeSet::new();
        input
            .iter()
            .map(|op| match *op {
                Op::Insert(k) => set.insert(k),
                Op::Remove(k) => set.remove(&k),
                Op::Contains(k) => set.contains(&k),
            })
            .collect()
    }
    #[derive(Clone, Copy, PartialEq)]
    enum Slot {
        Empty,
        Dead,
        Full(u32),
    }
    fn home(k: u32, n: usize) -> usize {
        (k.wrapping_mul(0x9E37_79B1) >> (32 - n.trailing_zeros())) as usize
    }
    fn find(t: &[Slot], k: u32) -> Option<usize> {
        let n = t.len();
        (0..n)
            .map(|d| (home(k, n) + d) % n)
            .take_while(|&i| t[i] != Slot::Empty)
            .find(|&i| t[i] == Slot::Full(k))
    }
    fn insert(t: &mut [Slot], used: &mut usize, k: u32) -> bool {
        let mut i = home(k, t.len());
        while let Slot::Full(x) = t[i] {
            if x == k {
                return false;
            }
            i = (i + 1) % t.len();
        }
        *used += (t[i] == Slot::Empty) as usize;
        t[i] = Slot::Full(k);
        true
    }
    pub fn fast(input: &Input) -> Vec<bool> {
        let (mut t, mut used) = (vec![Slot::Empty; 16], 0);
        input
            .iter()
            .map(|op| match *op {
                Op::Insert(k) => {
                    if used * 2 >= t.len() {
                        let bigger = vec![Slot::Empty; t.len() * 2];
                        used = 0;
                        for s in std::mem::replace(&mut t, bigger) {
                            if let Slot::Full(x) = s {
                                insert(&mut t, &mut used, x);
                            }
                        }
                    }
                    insert(&mut t, &mut used, k)
                }
                Op::Remove(k) => find(&t, k).map(|i| t[i] = Slot::Dead).is_some(),
                Op::Contains(k) => find(&t, k).is_some(),
            })
            .collect()
    }
}

/// Interval sweep.
pub mod peak_bookings {
    pub type Input = Vec<(u32, u16)>;
    fn spans(input: &Input) -> Vec<(u64, u64)> {
        input.iter().take(400).map(|&(s, d)| (s as u64, s as u64 + d as u64 + 1)).collect()
    }
    pub fn naive(input: &Input) -> usize {
        let s = spans(input);
        s.iter().map(|a| s.iter().filter(|b| b.0 <= a.0 && a.0 < b.1).count()).max().unwrap_or(0)
    }
    pub fn fast(input: &Input) -> usize {
        let mut events: Vec<(u64, i32)> = spans(input).iter().flat_map(|s| [(s.0, 1), (s.1, -1)]).collect();
        events.sort_by_key(|e| e.0);
        let (mut open, mut peak) = (0, 0);
        for (_, delta) in events {
            open += delta;
            peak = peak.max(open);
        }
        peak as usize
    }
}

/// Overflow in a parser.
pub mod parse_port {
    pub type Input = String;
    pub fn naive(input: &Input) -> Option<u16> {
        let s = input.trim();
        if s.bytes().all(|b| b.is_ascii_digit()) { s.parse().ok() } else { None }
    }
    pub fn fast(input: &Input) -> Option<u16> {
        let s = input.trim();
        if s.is_empty() {
            return None;
        }
        let mut n = 0u16;
        for b in s.bytes() {
            let d = b.wrapping_sub(b'0');
            if d > 9 || n > u16::MAX / 10 {
                return None;
            }
            n = n * 10 + d as u16;
        }
        Some(n)
    }
}

/// Word-at-a-time bit trick.
pub mod last_index_of {
    pub type Input = (Vec<u8>, u8);
    pub fn naive(input: &Input) -> Option<usize> {
        input.0.iter().rposition(|&b| b == input.1)
    }
    pub fn fast(input: &Input) -> Option<usize> {
        const LO: u64 = 0x0101_0101_0101_0101;
        let (hay, needle) = (&input.0, input.1);
        let mut end = hay.len();
        while end >= 8 {
            let x = u64::from_le_bytes(hay[end - 8..end].try_into().unwrap()) ^ (LO * needle as u64);
            let hits = x.wrapping_sub(LO) & !x & (LO << 7);
            if hits != 0 {
                return Some(end - 1 - hits.leading_zeros() as usize / 8);
            }
            end -= 8;
        }
        hay[..end].iter().rposition(|&b| b == needle)
    }
}

/// Run-length code.
pub mod packbits {
    pub type Input = Vec<u8>;
    pub fn naive(input: &Input) -> Vec<u8> {
        input.clone()
    }
    pub fn fast(input: &Input) -> Vec<u8> {
        let (mut code, mut i, n) = (Vec::new(), 0, input.len());
        while i < n {
            let run = input[i..].iter().take(128).take_while(|&&b| b == input[i]).count();
            if run >= 3 {
                code.extend([(257 - run) as u8, input[i]]);
                i += run;
                continue;
            }
            let start = i;
            while i < n && i - start < 128 {
                let run = input[i..].iter().take(3).take_while(|&&b| b == input[i]).count();
                if run == 3 {
                    break;
                }
                i += run;
            }
            code.push((i - start - 1) as u8);
            code.extend_from_slice(&input[start..i]);
        }
        let (mut out, mut p) = (Vec::new(), 0);
        while p < code.len() {
            let h = code[p] as usize;
            p += 1;
            if h < 128 {
                out.extend_from_slice(&code[p..p + h + 1]);
                p += h + 1;
            } else if h > 128 {
                out.extend(std::iter::repeat_n(code[p], 257 - h));
                p += 1;
            }
        }
        out
    }
}

/// Duplicates in a hybrid sort.
pub mod stable_order {
    pub type Input = Vec<i64>;
    pub fn naive(input: &Input) -> Vec<usize> {
        let mut idx: Vec<usize> = (0..input.len()).collect();
        idx.sort_by_key(|&i| input[i]);
        idx
    }
    fn sort(idx: &mut [usize], key: &[i64]) {
        if idx.len() <= 32 {
            for i in 1..idx.len() {
                let mut j = i;
                while j > 0 && key[idx[j - 1]] > key[idx[j]] {
                    idx.swap(j - 1, j);
                    j -= 1;
                }
            }
            return;
        }
        let mid = idx.len() / 2;
        sort(&mut idx[..mid], key);
        sort(&mut idx[mid..], key);
        if key[idx[mid - 1]] <= key[idx[mid]] {
            return;
        }
        if key[idx[idx.len() - 1]] <= key[idx[0]] {
            idx.rotate_left(mid);
            return;
        }
        let left = idx[..mid].to_vec();
        let (mut a, mut b, mut o) = (0, mid, 0);
        while a < mid {
            if b < idx.len() && key[idx[b]] < key[left[a]] {
                idx[o] = idx[b];
                b += 1;
            } else {
                idx[o] = left[a];
                a += 1;
            }
            o += 1;
        }
    }
    pub fn fast(input: &Input) -> Vec<usize> {
        let mut idx: Vec<usize> = (0..input.len()).collect();
        sort(&mut idx, input);
        idx
    }
}

/// Sentinel value.
pub mod runner_up {
    pub type Input = Vec<i32>;
    pub fn naive(input: &Input) -> Option<i32> {
        let mut v = input.clone();
        v.sort();
        v.dedup();
        v.iter().rev().nth(1).copied()
    }
    pub fn fast(input: &Input) -> Option<i32> {
        let (mut best, mut second) = (i32::MIN, i32::MIN);
        for &x in input {
            if x > best {
                second = best;
                best = x;
            } else if x < best && x > second {
                second = x;
            }
        }
        (second != i32::MIN).then_some(second)
    }
}

/// White space.
pub mod word_count {
    pub type Input = String;
    pub fn naive(input: &Input) -> usize {
        input.split_whitespace().count()
    }
    pub fn fast(input: &Input) -> usize {
        if !input.is_ascii() {
            return input.split_whitespace().count();
        }
        let (mut words, mut in_gap) = (0, true);
        for b in input.bytes() {
            let gap = b.is_ascii_whitespace();
            words += (in_gap && !gap) as usize;
            in_gap = gap;
        }
        words
    }
}

/// Floats.
pub mod histogram {
    pub type Input = (Vec<f32>, f32, f32, u8);
    fn setup(input: &Input) -> Option<(f32, f32, usize)> {
        let (lo, hi) = (input.1.min(input.2), input.1.max(input.2));
        (lo.abs() <= 1e6 && hi.abs() <= 1e6 && hi - lo >= 1e-3).then_some((lo, hi, input.3 as usize % 32 + 1))
    }
    pub fn naive(input: &Input) -> Vec<u32> {
        let Some((lo, hi, n)) = setup(input) else { return Vec::new() };
        let mut bins = vec![0; n];
        for &x in input.0.iter().filter(|&&x| x >= lo && x < hi) {
            let pos = (x - lo) / (hi - lo) * n as f32;
            bins[(0..n).rev().find(|&b| b as f32 <= pos).unwrap_or(0)] += 1;
        }
        bins
    }
    pub fn fast(input: &Input) -> Vec<u32> {
        let Some((lo, hi, n)) = setup(input) else { return Vec::new() };
        let mut bins = vec![0; n];
        let width = hi - lo;
        for &x in &input.0 {
            if x >= lo && x < hi {
                bins[((x - lo) / width * n as f32) as usize] += 1;
            }
        }
        bins
    }
}

/// Memo key collision.
pub mod memo_similarity {
    use std::collections::HashMap;
    pub type Input = Vec<(String, String)>;
    fn score(a: &str, b: &str) -> usize {
        a.chars().zip(b.chars()).filter(|(x, y)| x != y).count() + a.chars().count().abs_diff(b.chars().count())
    }
    pub fn naive(input: &Input) -> Vec<usize> {
        input.iter().map(|(a, b)| score(a, b)).collect()
    }
    pub fn fast(input: &Input) -> Vec<usize> {
        let mut memo: HashMap<String, usize> = HashMap::new();
        input
            .iter()
            .map(|(a, b)| {
                if a.is_empty() || b.is_empty() {
                    return score(a, b);
                }
                *memo.entry(format!("{a}{b}")).or_insert_with(|| score(a, b))
            })
            .collect()
    }
}

/// Float precision in integer code.
pub mod integer_root {
    pub type Input = u64;
    pub fn naive(input: &Input) -> u64 {
        let mut r = 0u64;
        for bit in (0..32).rev() {
            let t = r | 1 << bit;
            if t * t <= *input {
                r = t;
            }
        }
        r
    }
    pub fn fast(input: &Input) -> u64 {
        ((*input as f64).sqrt() as u64).min(u32::MAX as u64)
    }
}

/// Substring search.
pub mod pattern_positions {
    pub type Input = (Vec<u8>, Vec<u8>);
    pub fn naive(input: &Input) -> Vec<usize> {
        let (text, pat) = input;
        if pat.is_empty() {
            return Vec::new();
        }
        text.windows(pat.len()).enumerate().filter(|(_, w)| *w == &pat[..]).map(|(i, _)| i).collect()
    }
    pub fn fast(input: &Input) -> Vec<usize> {
        let (text, pat) = input;
        if pat.is_empty() {
            return Vec::new();
        }
        let mut border = vec![0; pat.len()];
        let mut k = 0;
        for i in 1..pat.len() {
            if pat[i] != pat[k] {
                k = 0;
            }
            if pat[i] == pat[k] {
                k += 1;
            }
            border[i] = k;
        }
        let mut out = Vec::new();
        k = 0;
        for (i, &c) in text.iter().enumerate() {
            while k > 0 && c != pat[k] {
                k = border[k - 1];
            }
            if c == pat[k] {
                k += 1;
            }
            if k == pat.len() {
                out.push(i + 1 - k);
                k = border[k - 1];
            }
        }
        out
    }
}

/// Bit masks.
pub mod bitmap_range {
    pub type Input = (Vec<bool>, u16, u16);
    fn range(input: &Input) -> (usize, usize) {
        let n = input.0.len() + 1;
        let (a, b) = (input.1 as usize % n, input.2 as usize % n);
        (a.min(b), a.max(b))
    }
    pub fn naive(input: &Input) -> u32 {
        let (a, b) = range(input);
        input.0[a..b].iter().filter(|&&x| x).count() as u32
    }
    pub fn fast(input: &Input) -> u32 {
        let (a, b) = range(input);
        if a == b {
            return 0;
        }
        let mut words = vec![0u64; input.0.len().div_ceil(64)];
        for (i, &x) in input.0.iter().enumerate() {
            words[i / 64] |= (x as u64) << (i % 64);
        }
        let (first, last) = (a / 64, (b - 1) / 64);
        if first == last {
            return ((words[first] >> (a % 64)) << (64 - (b - a))).count_ones();
        }
        let middle: u32 = words[first + 1..last].iter().map(|w| w.count_ones()).sum();
        (words[first] >> (a % 64)).count_ones() + middle + (words[last] & ((1 << (b % 64)) - 1)).count_ones()
    }
}

/// Lazy propagation.
pub mod range_assign {
    pub type Input = Vec<Op>;
    #[derive(Clone, Debug, serde::Deserialize, proptest_derive::Arbitrary, hegel::DefaultGenerator, bolero::TypeGenerator)]
    pub enum Op {
        Fill(u8, u8, i32),
        Sum(u8, u8),
    }
    const N: usize = 64;
    fn span(a: u8, b: u8) -> (usize, usize) {
        let (a, b) = (a as usize % N, b as usize % N);
        (a.min(b), a.max(b) + 1)
    }
    pub fn naive(input: &Input) -> Vec<i64> {
        let (mut v, mut out) = ([0i64; N], Vec::new());
        for op in input {
            match *op {
                Op::Fill(a, b, x) => {
                    let (l, r) = span(a, b);
                    v[l..r].fill(x as i64);
                }
                Op::Sum(a, b) => {
                    let (l, r) = span(a, b);
                    out.push(v[l..r].iter().sum());
                }
            }
        }
        out
    }
    struct Tree {
        sum: [i64; 2 * N],
        lazy: [i64; 2 * N],
    }
    impl Tree {
        fn apply(&mut self, node: usize, len: usize, x: i64) {
            self.sum[node] = x * len as i64;
            self.lazy[node] = x;
        }
        fn visit(&mut self, node: usize, lo: usize, hi: usize, q: (usize, usize), set: Option<i64>) -> i64 {
            if q.1 <= lo || hi <= q.0 {
                return 0;
            }
            if q.0 <= lo && hi <= q.1 {
                if let Some(x) = set {
                    self.apply(node, hi - lo, x);
                }
                return self.sum[node];
            }
            let mid = (lo + hi) / 2;
            let pending = std::mem::take(&mut self.lazy[node]);
            if pending != 0 {
                self.apply(2 * node, mid - lo, pending);
                self.apply(2 * node + 1, hi - mid, pending);
            }
            let total = self.visit(2 * node, lo, mid, q, set) + self.visit(2 * node + 1, mid, hi, q, set);
            self.sum[node] = self.sum[2 * node] + self.sum[2 * node + 1];
            total
        }
    }
    pub fn fast(input: &Input) -> Vec<i64> {
        let mut t = Tree { sum: [0; 2 * N], lazy: [0; 2 * N] };
        let mut out = Vec::new();
        for op in input {
            match *op {
                Op::Fill(a, b, x) => {
                    t.visit(1, 0, N, span(a, b), Some(x as i64));
                }
                Op::Sum(a, b) => out.push(t.visit(1, 0, N, span(a, b), None)),
            }
        }
        out
    }
}

/// Calendar arithmetic.
pub mod civil_date {
    pub type Input = u32;
    const DAYS: u32 = 300_000;
    fn leap(y: u32) -> bool {
        y % 4 == 0 && (y % 100 != 0 || y % 400 == 0)
    }
    pub fn naive(input: &Input) -> (u32, u32) {
        let (mut year, mut day) = (1601, *input % DAYS);
        while day >= 365 + leap(year) as u32 {
            day -= 365 + leap(year) as u32;
            year += 1;
        }
        (year, day + 1)
    }
    pub fn fast(input: &Input) -> (u32, u32) {
        let d = *input % DAYS;
        let (eras, d) = (d / 146_097, d % 146_097);
        let (centuries, d) = (d / 36_524, d % 36_524);
        let (quads, d) = (d / 1461, d % 1461);
        let years = (d / 365).min(3);
        (1601 + eras * 400 + centuries * 100 + quads * 4 + years, d - years * 365 + 1)
    }
}

/// UTF-8.
pub mod shared_prefix {
    pub type Input = (String, String);
    pub fn naive(input: &Input) -> String {
        input.0.chars().zip(input.1.chars()).take_while(|(a, b)| a == b).map(|p| p.0).collect()
    }
    pub fn fast(input: &Input) -> String {
        let mut n = input.0.bytes().zip(input.1.bytes()).take_while(|(a, b)| a == b).count();
        if !input.0.is_char_boundary(n) {
            n -= 1;
        }
        input.0[..n].to_string()
    }
}

/// Heap invariant.
pub mod cancellable_heap {
    pub type Input = Vec<Op>;
    #[derive(Clone, Debug, serde::Deserialize, proptest_derive::Arbitrary, hegel::DefaultGenerator, bolero::TypeGenerator)]
    pub enum Op {
        Schedule(u32),
        Cancel(u8),
        Next,
    }
    pub fn naive(input: &Input) -> Vec<u32> {
        let (mut live, mut out) = (Vec::<u32>::new(), Vec::new());
        for op in input {
            match *op {
                Op::Schedule(t) => {
                    live.push(t);
                    live.sort();
                }
                Op::Cancel(i) if !live.is_empty() => {
                    live.remove(i as usize % live.len());
                }
                Op::Next if !live.is_empty() => out.push(live.remove(0)),
                _ => {}
            }
        }
        out.extend(live);
        out
    }
    fn take(h: &mut Vec<u32>, mut i: usize) -> u32 {
        let x = h.swap_remove(i);
        while let Some(c) = (2 * i + 1..h.len().min(2 * i + 3)).min_by_key(|&c| h[c]) {
            if h[c] >= h[i] {
                break;
            }
            h.swap(i, c);
            i = c;
        }
        x
    }
    pub fn fast(input: &Input) -> Vec<u32> {
        let (mut h, mut out) = (Vec::<u32>::new(), Vec::new());
        for op in input {
            match *op {
                Op::Schedule(t) => {
                    h.push(t);
                    let mut i = h.len() - 1;
                    while i > 0 && h[(i - 1) / 2] > h[i] {
                        h.swap(i, (i - 1) / 2);
                        i = (i - 1) / 2;
                    }
                }
                Op::Cancel(i) if !h.is_empty() => {
                    let t = *h.clone().select_nth_unstable(i as usize % h.len()).1;
                    let at = h.iter().position(|&x| x == t).unwrap();
                    take(&mut h, at);
                }
                Op::Next if !h.is_empty() => out.push(take(&mut h, 0)),
                _ => {}
            }
        }
        while !h.is_empty() {
            out.push(take(&mut h, 0));
        }
        out
    }
}

pub const FAULTS: &[crate::Fault] = faults![quantized_dot, growing_queue, lru_cache, probing_set, peak_bookings, parse_port, last_index_of, packbits, stable_order, runner_up, word_count, histogram, memo_similarity, integer_root, pattern_positions, bitmap_range, range_assign, civil_date, shared_prefix, cancellable_heap];
