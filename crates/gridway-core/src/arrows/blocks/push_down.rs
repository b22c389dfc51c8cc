//! Hands what is known of a rectangle down to its blocks.
//!
//! ```text
//! join the rims again, as `merge` did
//! fates, basins: work out each root's, or take it from the rectangle's context; a node has its root's
//! accumulation:  add up the masses from upstream down, and tell each slot what flows into it
//! loops:         tell each slot at which a loop comes in
//! steps:         add up the distances from downstream up
//! ```

use super::join::Join;
use super::numbering::Numbering;
use crate::arrows::boundary::{Border, Context, LoopEntry, Outlets, Rim, node};
use crate::{Cell, Error, Result, memory};

/// The context of each of `parts`, given that of the rectangle they form: `None` for the whole grid.
pub fn push_down(parts: &[Rim], context: Option<&Context>) -> Result<Vec<Context>> {
    push_down_to_outlets(parts, context, None)
}

/// Like [`push_down`]. With outlets, a basin has the number of its outlet, or 0.
pub(super) fn push_down_to_outlets(
    parts: &[Rim],
    context: Option<&Context>,
    outlets: Option<&Outlets>,
) -> Result<Vec<Context>> {
    let join = Join::new(parts)?;
    let whole = Context { area: join.grid.rect(), ..Context::default() };
    let outer = context.unwrap_or(&whole);
    if outer.area != join.area || outer.fates.len() != join.exits.len() {
        return Err(Error::argument("the context is not that of the rectangle which the rims form"));
    }
    let mut inner: Vec<_> =
        parts.iter().map(|part| Context { area: part.area, ..Context::default() }).collect();

    let fates = at_roots(&join, &outer.fates, |root| node::fate(join.outcome(root)))?;
    hand_out(&join, &mut inner, |context| &mut context.fates, |node| fates[join.roots[node] as usize]);
    drop(fates);
    if join.wants.basins {
        basins(&join, outer, outlets, &mut inner)?;
    }
    if join.wants.steps || join.wants.accumulation {
        let sums = if join.wants.accumulation { inflows(&join, outer, &mut inner)? } else { Vec::new() };
        let on_loop = loop_entries(&join, outer, sums, &mut inner)?;
        if join.wants.steps {
            let mut steps = join.gather(|part| &part.distances)?;
            join.exits.iter().zip(&outer.steps).for_each(|(&(_, node), &count)| steps[node as usize] = count);
            join.sum_distances(&mut steps, |node| on_loop[node as usize]);
            hand_out(&join, &mut inner, |context| &mut context.steps, |node| steps[node]);
        }
    }
    Ok(inner)
}

/// A value for each root: `beyond` for the rectangle's exits, and `ended` for the others.
fn at_roots<T: Copy + Default>(join: &Join<'_>, beyond: &[T], ended: impl Fn(u32) -> T) -> Result<Vec<T>> {
    debug_assert_eq!(beyond.len(), join.exits.len());
    let mut values = memory::with_capacity(join.roots.len())?;
    values.extend(
        (0..).zip(&join.roots).map(|(node, &root)| if node == root { ended(root) } else { T::default() }),
    );
    join.exits.iter().zip(beyond).for_each(|(&(_, node), &value)| values[node as usize] = value);
    Ok(values)
}

/// Fills one list of every context with a value for each exit of its part.
fn hand_out<T>(
    join: &Join<'_>,
    inner: &mut [Context],
    list: impl Fn(&mut Context) -> &mut Vec<T>,
    value: impl Fn(usize) -> T,
) {
    for (part, context) in inner.iter_mut().enumerate() {
        let exits = join.parts[part].exits.iter();
        *list(context) = exits.map(|exit| value(join.entry(part, exit.slot as usize) as usize)).collect();
    }
}

/// Tells each part the basin at each of its exits, and what it needs to number its own ends.
fn basins(join: &Join<'_>, outer: &Context, outlets: Option<&Outlets>, inner: &mut [Context]) -> Result<()> {
    let numbering = Numbering::new(join, &outer.late_ends)?;
    // The ends before each row. The whole grid counts them itself, and any smaller rectangle is told.
    let mut from_the_top = Vec::new();
    if join.area == join.grid.rect() {
        from_the_top = memory::zeroed(join.area.rows)?;
        (1..join.area.rows)
            .for_each(|row| from_the_top[row] = from_the_top[row - 1] + numbering.in_row(row - 1));
    }
    let ends_before = if from_the_top.is_empty() { &outer.ends_before } else { &from_the_top };
    let before_row = |cell: Cell| ends_before[cell.row - join.area.top];

    let numbers = at_roots(join, &outer.basins, |root| {
        let (cell, rank) = numbering.lift(join.spot(root));
        outlets.map_or_else(|| before_row(cell) + rank + 1, |outlets| outlets.number(cell))
    })?;
    hand_out(join, inner, |context| &mut context.basins, |node| numbers[join.roots[node] as usize]);
    for (part, context) in inner.iter_mut().enumerate() {
        let firsts =
            (context.area.top..context.area.bottom()).map(|row| Cell { row, col: context.area.left });
        context.ends_before =
            firsts.map(|cell| before_row(cell) + numbering.left_of(cell, part % join.across)).collect();
    }
    for &index in &numbering.late {
        inner[join.part_at(join.grid.cell(index as usize))].late_ends.push(index);
    }
    Ok(())
}

/// Tells each part what flows into each slot. Returns each node's sum. On a loop, that is only what
/// reaches the loop there.
fn inflows(join: &Join<'_>, outer: &Context, inner: &mut [Context]) -> Result<Vec<f64>> {
    // One more sum takes what flows to no node.
    let nodes = join.next.len();
    let mut sums: Vec<f64> = memory::zeroed(nodes + 1)?;
    for (part, (rim, context)) in join.parts.iter().zip(&mut *inner).enumerate() {
        context.inflows = vec![0.0; rim.entries.len()];
        rim.exits.iter().for_each(|exit| sums[join.entry(part, exit.slot as usize) as usize] = exit.mass);
    }
    debug_assert_eq!(outer.inflows.len(), join.outer_slots().len());
    for ((part, slot), &inflow) in join.outer_slots().zip(&outer.inflows) {
        inner[part].inflows[slot] = inflow;
        sums[nodes.min(join.entry(part, slot) as usize)] += inflow;
    }
    for &node in &join.order {
        sums[nodes.min(join.next[node as usize] as usize)] += sums[node as usize];
    }
    for (part, rim) in join.parts.iter().enumerate() {
        for exit in &rim.exits {
            if let Some((neighbour, slot)) = join.arrival(part, exit) {
                inner[neighbour].inflows[slot] += sums[join.entry(part, exit.slot as usize) as usize];
            }
        }
    }
    Ok(sums)
}

/// Tells each part where loops come into it. Returns whether each node is on a loop.
fn loop_entries(
    join: &Join<'_>,
    outer: &Context,
    mut sums: Vec<f64>,
    inner: &mut [Context],
) -> Result<Vec<bool>> {
    let mut on_loop: Vec<bool> = memory::zeroed(join.next.len())?;
    let mut mark = |start: u32, total: f64, sums: &mut [f64]| {
        for node in join.follow(start).map(|node| node as usize) {
            on_loop[node] = true;
            sums.get_mut(node).into_iter().for_each(|sum| *sum = total);
        }
    };
    // The loops that close within the rectangle, and then those that only pass through it.
    for &root in &join.loops {
        mark(root, join.follow(root).filter_map(|node| sums.get(node as usize)).sum(), &mut sums);
    }
    let border = Border::new(join.area, join.grid);
    for entry in &outer.loop_entries {
        let cell = border.cell(entry.slot as usize);
        let part = join.part_at(cell);
        let slot = join.borders[part].slot(cell);
        inner[part].loop_entries.push(LoopEntry { slot: slot as u64, ..*entry });
        mark(join.entry(part, slot), entry.total, &mut sums);
    }
    // Wherever a loop leaves one part, it comes into another.
    for (part, rim) in join.parts.iter().enumerate() {
        for exit in &rim.exits {
            let node = join.entry(part, exit.slot as usize) as usize;
            if on_loop[node]
                && let Some((neighbour, slot)) = join.arrival(part, exit)
            {
                let total = sums.get(node).copied().unwrap_or(0.0);
                inner[neighbour].loop_entries.push(LoopEntry { slot: slot as u64, total });
            }
        }
    }
    Ok(on_loop)
}
