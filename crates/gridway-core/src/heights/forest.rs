//! Minimum spanning forests of hollows, for a tile and for any join of rims alike.

use std::hint::select_unpredictable;

/// The edges whose ends are loaded before any store to those, for which a load would have to wait.
const BATCH: usize = 4;

/// What edges are ordered by. No two edges of a graph have the same, and so a key also names its edge.
pub(super) trait Key: Copy + Ord + Send + Sync {
    /// Above the key of every edge.
    const NONE: Self;
}

impl Key for u64 {
    const NONE: Self = Self::MAX;
}

impl Key for u128 {
    const NONE: Self = Self::MAX;
}

impl Key for u32 {
    const NONE: Self = Self::MAX;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge<K> {
    pub key: K,
    /// Two nodes. An edge from a node to itself is passed over.
    pub ends: [u32; 2],
}

/// Joins each node to one of the first `fixed`, by the lowest edges, and lists their keys in `chosen`. Whatever else
/// joins those nodes, these edges are in the minimum spanning tree.
///
/// Leaves the edges between the trees of two fixed nodes, with those as their ends. This is Borůvka's method, which
/// needs no sorting:
///
/// ```text
/// while a node that is not fixed has an edge:
///     each such node hooks onto the other end of its lowest edge
///     the nodes that hang together become one, and the edges within it are dropped
/// ```
pub(super) fn span<K: Key>(nodes: usize, fixed: usize, edges: &mut Vec<Edge<K>>, chosen: &mut Vec<K>) {
    span_in_rounds(nodes, fixed, edges, chosen, |_, _| {});
}

/// As [`span`], and returns for each node the fixed one that it is joined to, with the highest key on the way there. A
/// fixed node has [`Key::NONE`].
///
/// The keys fall along the hooks of a round. So the highest is a node's own lowest, or else that of what it became part of.
pub(super) fn span_with_ways<K: Key>(
    nodes: usize,
    fixed: usize,
    edges: &mut Vec<Edge<K>>,
    chosen: &mut Vec<K>,
) -> Vec<(K, u32)> {
    let mut rounds: Vec<Vec<(K, u32)>> = Vec::new();
    let left = span_in_rounds(nodes, fixed, edges, chosen, |lowest, trees| {
        rounds.push(lowest.iter().zip(trees).map(|(lowest, &tree)| (lowest.0, tree)).collect());
    });
    let last = (0..left as u32).map(|node| (K::NONE, node)).collect();
    rounds.into_iter().rfold(last, |later: Vec<_>, mut round| {
        for (own, tree) in &mut round {
            let (behind, end) = later[*tree as usize];
            (*own, *tree) = (select_unpredictable(behind == K::NONE, *own, behind.max(*own)), end);
        }
        round
    })
}

/// Shows each round's lowest edge and new tree for every node. Returns how many nodes are left.
fn span_in_rounds<K: Key>(
    mut nodes: usize,
    fixed: usize,
    edges: &mut Vec<Edge<K>>,
    chosen: &mut Vec<K>,
    mut on_round: impl FnMut(&[(K, u32)], &[u32]),
) -> usize {
    let mut lowest: Vec<(K, u32)> = Vec::new();
    let mut links: Vec<u32> = (0..nodes as u32).collect();
    let mut numbers: Vec<u32> = Vec::new();
    loop {
        lowest.clear();
        lowest.extend((0..nodes as u32).map(|node| (K::NONE, node)));
        relink(edges, &links, &mut lowest);
        (0..).zip(&mut lowest[..fixed]).for_each(|(node, lowest)| *lowest = (K::NONE, node));
        if hook(&lowest, &mut links, chosen) == 0 {
            return nodes;
        }
        nodes = number_trees(&mut links, &mut numbers);
        on_round(&lowest, &links);
    }
}

/// Moves the ends of the edges along their links, drops those that then join a node to itself, and offers each of the
/// others to both its ends.
fn relink<K: Key>(edges: &mut Vec<Edge<K>>, links: &[u32], lowest: &mut [(K, u32)]) {
    let mut kept = 0;
    let mut ends = [[0; 2]; 64];
    for first in (0..edges.len()).step_by(64) {
        let batch = &edges[first..edges.len().min(first + 64)];
        let mut bits = 0u64;
        for (ends, edge) in ends.iter_mut().zip(batch).rev() {
            *ends = edge.ends.map(|end| links[end as usize]);
            bits = 2 * bits + u64::from(ends[0] != ends[1]);
        }
        let before = kept;
        while bits != 0 {
            let nth = bits.trailing_zeros() as usize;
            edges[kept] = Edge { key: edges[first + nth].key, ends: ends[nth] };
            kept += 1;
            bits &= bits - 1;
        }
        let (batches, rest) = edges[before..kept].as_chunks::<BATCH>();
        batches.iter().for_each(|&batch| offer(lowest, batch));
        rest.iter().for_each(|&edge| offer(lowest, [edge]));
    }
    edges.truncate(kept);
}

/// Offers each edge to both its ends.
#[inline(always)]
fn offer<K: Key, const N: usize>(lowest: &mut [(K, u32)], edges: [Edge<K>; N]) {
    for Edge { key, ends: [a, b] } in edges {
        for (node, other) in [(a, b), (b, a)] {
            let (known, end) = &mut lowest[node as usize];
            *end = select_unpredictable(key < *known, other, *end);
            *known = key.min(*known);
        }
    }
}

/// As [`Vec::retain`], but with one branch that cannot be predicted for 64 items, and not for each.
#[inline(always)]
pub(super) fn retain<T: Copy>(items: &mut Vec<T>, keep: impl Fn(&T) -> bool) {
    let mut kept = 0;
    for first in (0..items.len()).step_by(64) {
        let batch = &items[first..items.len().min(first + 64)];
        let mut bits = batch.iter().rfold(0u64, |bits, item| 2 * bits + u64::from(keep(item)));
        while bits != 0 {
            items[kept] = items[first + bits.trailing_zeros() as usize];
            kept += 1;
            bits &= bits - 1;
        }
    }
    items.truncate(kept);
}

/// Links each node to the other end of its lowest edge, and returns how many hook. Of two nodes that choose the same
/// edge, the first stays a root.
fn hook<K: Key>(lowest: &[(K, u32)], links: &mut Vec<u32>, chosen: &mut Vec<K>) -> usize {
    let before = chosen.len();
    chosen.resize(before + lowest.len(), K::NONE);
    let fresh = &mut chosen[before..];
    let mut hooked = 0;
    links.clear();
    links.extend((0..).zip(lowest).map(|(node, &(key, other))| {
        let is_root = (lowest[other as usize].1 == node) & (node <= other);
        fresh[hooked] = key;
        hooked += usize::from(!is_root);
        select_unpredictable(is_root, node, other)
    }));
    chosen.truncate(before + hooked);
    hooked
}

/// Replaces each link by the number of its tree, in the order of the roots. Returns how many trees there are.
fn number_trees(links: &mut [u32], numbers: &mut Vec<u32>) -> usize {
    let mut is_moving = true;
    while std::mem::take(&mut is_moving) {
        for node in 0..links.len() {
            let near = links[links[node] as usize];
            let far = links[near as usize];
            links[node] = far;
            is_moving |= near != far;
        }
    }
    let mut trees = 0;
    numbers.clear();
    numbers.extend((0..).zip(&*links).map(|(node, &link)| {
        let number = trees;
        trees += u32::from(link == node);
        number
    }));
    links.iter_mut().for_each(|link| *link = numbers[*link as usize]);
    trees as usize
}

/// A node of a forest that is no root.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    pub node: u32,
    pub parent: u32,
    /// Where the edge between the two is in the forest's list.
    pub edge: u32,
}

/// Hangs a forest, given as the ends of its edges, from one root in each tree. Parents come before their children.
///
/// It plucks leaves until only roots are left. A leaf's one edge is the exclusive-or of all that it has had and lost.
pub(super) fn hang(nodes: usize, roots: impl Iterator<Item = u32>, forest: &[[u32; 2]]) -> Vec<Branch> {
    #[derive(Clone, Copy, Default)]
    struct Node {
        degree: u32,
        neighbours: u32,
        edges: u32,
    }
    let mut state = vec![Node::default(); nodes];
    for (edge, &[a, b]) in (0..).zip(forest) {
        for (node, other) in [(a, b), (b, a)] {
            let node = &mut state[node as usize];
            *node = Node {
                degree: node.degree + 1,
                neighbours: node.neighbours ^ other,
                edges: node.edges ^ edge,
            };
        }
    }
    // With two edges that are never plucked, a root never becomes a leaf.
    roots.for_each(|root| state[root as usize].degree += 2);

    let mut branches = vec![Branch::default(); nodes + 1];
    let mut listed = 0;
    for (node, Node { degree, .. }) in (0..).zip(&state) {
        branches[listed].node = node;
        listed += usize::from(*degree == 1);
    }
    let mut plucked = 0;
    while plucked < listed {
        let node = branches[plucked].node;
        let Node { neighbours: parent, edges: edge, .. } = state[node as usize];
        branches[plucked] = Branch { node, parent, edge };
        let above = &mut state[parent as usize];
        *above =
            Node { degree: above.degree - 1, neighbours: above.neighbours ^ node, edges: above.edges ^ edge };
        branches[listed].node = parent;
        listed += usize::from(above.degree == 1);
        plucked += 1;
    }
    debug_assert_eq!(listed, forest.len(), "each tree has one root");
    branches.truncate(listed);
    branches.reverse();
    branches
}
