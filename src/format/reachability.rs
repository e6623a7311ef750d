//! Which vertices are joined, and which come before which, as edges are added.

use foldhash::HashMap;

use super::graph::Edge;

/// Union-find, in which a component's root is its least vertex.
pub struct Components(Vec<u32>);

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self((0..vertices as u32).collect())
    }

    pub fn root(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] as usize != vertex {
            self.0[vertex] = self.0[self.0[vertex] as usize];
            vertex = self.0[vertex] as usize;
        }
        vertex
    }

    /// Says whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}

/// An order of the vertices in which each edge goes forward, but for some that are on cycles.
pub struct Order {
    ids: HashMap<i64, usize>,
    /// When a depth-first search left each vertex.
    finished: Vec<usize>,
}

impl Order {
    pub fn of(edges: impl Iterator<Item = Edge>) -> Self {
        const NONE: usize = usize::MAX;
        // Each vertex has a linked list of the edges that leave it.
        let (mut ids, mut heads, mut links) = (HashMap::default(), Vec::new(), Vec::new());
        for (from, to) in edges {
            let [from, to] = [from, to].map(|label| {
                *ids.entry(label).or_insert_with(|| {
                    heads.push(NONE);
                    heads.len() - 1
                })
            });
            links.push((to, heads[from]));
            heads[from] = links.len() - 1;
        }
        let (mut finished, mut is_seen, mut stack, mut time) = (
            vec![0; heads.len()],
            vec![false; heads.len()],
            Vec::new(),
            0,
        );
        for start in 0..heads.len() {
            stack.extend((!std::mem::replace(&mut is_seen[start], true)).then_some(start));
            while let Some(&vertex) = stack.last() {
                if let Some(&(to, next)) = links.get(heads[vertex]) {
                    heads[vertex] = next;
                    stack.extend((!std::mem::replace(&mut is_seen[to], true)).then_some(to));
                } else {
                    time += 1;
                    finished[vertex] = time;
                    stack.pop();
                }
            }
        }
        Self { ids, finished }
    }

    /// Vertices that no edge had come after all others.
    pub fn is_forward(&self, (from, to): Edge) -> bool {
        let time = |label: i64| self.ids.get(&label).map_or(0, |&id| self.finished[id]);
        (time(from), to) > (time(to), from)
    }
}
