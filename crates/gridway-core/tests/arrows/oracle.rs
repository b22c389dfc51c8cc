//! Every arrow result, straight from its definition.

use gridway_core::Cell;
use gridway_core::arrows::{Arrow, ArrowGrid, Fate};

pub struct Oracle {
    next: Vec<Option<usize>>,
    /// The cells on no loop, each before its next.
    order: Vec<usize>,
    pub loops: Vec<Vec<usize>>,
    pub fates: Vec<u8>,
    pub basins: Vec<u32>,
    pub steps: Vec<u32>,
}

impl Oracle {
    pub fn new(grid: &ArrowGrid) -> Self {
        let shape = grid.shape();
        let cells = shape.cells();
        let next: Vec<_> =
            (0..cells).map(|index| grid.next(shape.cell(index)).map(|to| shape.index(to))).collect();
        let mut waiting = vec![0; cells];
        next.iter().flatten().for_each(|&to| waiting[to] += 1);
        let mut ready: Vec<usize> = (0..cells).filter(|&index| waiting[index] == 0).collect();
        let mut order = Vec::new();
        while let Some(index) = ready.pop() {
            order.push(index);
            if let Some(to) = next[index] {
                waiting[to] -= 1;
                ready.extend((waiting[to] == 0).then_some(to));
            }
        }

        let mut fates = vec![0; cells];
        let mut basins = vec![0; cells];
        let mut steps = vec![u32::MAX; cells];
        let mut loops = Vec::new();
        let mut number = 0;
        for index in 0..cells {
            let (fate, moves, members) = match (grid.get(shape.cell(index)), next[index]) {
                (Arrow::Void, _) => continue,
                (Arrow::Stop, _) => (Fate::Stops, 0, vec![index]),
                (_, None) => (Fate::Escapes, 1, vec![index]),
                _ if waiting[index] > 0 && basins[index] == 0 => {
                    let onward = |&at: &usize| next[at].filter(|&to| to != index);
                    loops.push(std::iter::successors(Some(index), onward).collect::<Vec<_>>());
                    (Fate::Trapped, 0, loops[loops.len() - 1].clone())
                }
                _ => continue,
            };
            number += 1;
            for member in members {
                fates[member] = fate as u8;
                basins[member] = number;
                steps[member] = moves;
            }
        }
        for &index in order.iter().rev() {
            if let Some(to) = next[index] {
                fates[index] = fates[to];
                basins[index] = basins[to];
                steps[index] = steps[to] + 1;
            }
        }
        Self { next, order, loops, fates, basins, steps }
    }

    /// `None` at a void cell.
    pub fn sums(&self, weight: impl Fn(usize) -> f64) -> Vec<Option<f64>> {
        let mut sums: Vec<f64> = (0..self.next.len()).map(weight).collect();
        for &index in &self.order {
            if let Some(to) = self.next[index] {
                sums[to] += sums[index];
            }
        }
        for members in &self.loops {
            let total = members.iter().map(|&index| sums[index]).sum();
            members.iter().for_each(|&index| sums[index] = total);
        }
        sums.into_iter().zip(&self.fates).map(|(sum, &fate)| (fate != 0).then_some(sum)).collect()
    }

    pub fn accumulation(&self) -> Vec<u32> {
        self.sums(|_| 1.0).into_iter().map(|sum| sum.unwrap_or(0.0) as u32).collect()
    }

    pub fn count(&self, fate: Fate) -> u64 {
        self.fates.iter().filter(|&&code| code == fate as u8).count() as u64
    }

    /// Spreads each outlet's number upstream, as far as the next outlet.
    pub fn outlet_basins(grid: &ArrowGrid, outlets: &[Cell]) -> Vec<u32> {
        let shape = grid.shape();
        let mut basins = vec![0; shape.cells()];
        for (index, &cell) in outlets.iter().enumerate().rev() {
            basins[shape.index(cell)] = index as u32 + 1;
        }
        let mut pending = outlets.to_vec();
        while let Some(cell) = pending.pop() {
            for from in gridway_core::arrows::STEPS.into_iter().filter_map(|step| shape.step(cell, step)) {
                let leads_here = grid.get(from).step().and_then(|step| shape.step(from, step)) == Some(cell);
                if leads_here && basins[shape.index(from)] == 0 {
                    basins[shape.index(from)] = basins[shape.index(cell)];
                    pending.push(from);
                }
            }
        }
        basins
    }
}
