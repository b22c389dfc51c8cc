//! The river network: its reaches, and their Strahler order.

use super::flow::{Flow, flagged};
use crate::ticker::Ticker;
use crate::{Area, Cell, Result, Spacing, memory, progress};

/// A stretch of river, from a source or a confluence to the next confluence or the end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// Its number from 1, in the row order of the reaches' first cells.
    pub id: u64,
    /// The reach that begins where this one ends.
    pub downstream_id: Option<u64>,
    /// Its Strahler order: 1 at a source, and 1 more where two of the greatest order meet.
    pub order: u8,
    /// Its length from centre to centre; `None` if the grid cannot be measured.
    pub length_km: Option<f64>,
    /// What drains through its last cell above the confluence; `None` if the grid cannot be measured.
    pub area_km2: Option<f64>,
    /// At least two cells, from upstream down. The confluence at its end is among them.
    pub cells: Vec<Cell>,
}

/// The rivers of a grid.
pub struct Network {
    /// For each cell in row order: its Strahler order, or 0.
    pub orders: Vec<u8>,
    stretches: Vec<Stretch>,
}

/// As a reach, but it may have just one cell.
struct Stretch {
    cells: Vec<Cell>,
    /// The stretch at whose first cell this one ends.
    downstream: Option<usize>,
    order: u8,
}

impl Stretch {
    /// Its cells above the confluence.
    fn own_cells(&self) -> &[Cell] {
        &self.cells[..self.cells.len() - usize::from(self.downstream.is_some())]
    }
}

impl Flow<'_> {
    /// The cells through which at least so much drains, and that are not trapped.
    pub fn network(&self, min_area: Area) -> Result<Network> {
        let shape = self.grid.shape();
        // Each river cell holds 1, and 1 more for each that flows into it. Its next cell is always a river too.
        let mut counts = self.river_cells(min_area)?;
        progress::begin("following rivers", 0)?;
        let mut ticker = Ticker::new();
        let mut heads = Vec::new();
        for index in flagged(&counts) {
            memory::reserve(&mut heads, 1)?;
            heads.push(index);
        }
        for &index in &heads {
            self.grid.next_index(index).into_iter().for_each(|next| counts[next] += 1);
            ticker.tick()?;
        }
        heads.retain(|&index| counts[index] != 2);

        let mut stretches = memory::with_capacity(heads.len())?;
        memory::check(heads.len() * 4 * size_of::<Cell>())?;
        for &head in &heads {
            let mut stretch = Stretch { cells: vec![shape.cell(head)], downstream: None, order: 1 };
            while stretch.downstream.is_none()
                && let Some(next) = self.grid.next(stretch.cells[stretch.cells.len() - 1])
            {
                memory::reserve(&mut stretch.cells, 1)?;
                stretch.cells.push(next);
                let index = shape.index(next);
                stretch.downstream = (counts[index] > 2).then(|| heads.partition_point(|&head| head < index));
                ticker.tick()?;
            }
            stretches.push(stretch);
        }
        find_orders(&mut stretches, memory::collect(heads.iter().map(|&head| counts[head] - 1))?)?;

        let mut orders = counts;
        for stretch in &stretches {
            stretch.own_cells().iter().for_each(|&cell| orders[shape.index(cell)] = stretch.order);
        }
        Ok(Network { orders, stretches })
    }

    /// The reaches of a network. Those of one cell are left out.
    pub fn reaches(&self, network: &Network) -> Result<Vec<Reach>> {
        let mut ids = memory::with_capacity(network.stretches.len())?;
        let mut long = memory::with_capacity(network.stretches.len())?;
        for stretch in &network.stretches {
            long.extend((stretch.cells.len() > 1).then_some(stretch));
            ids.push((stretch.cells.len() > 1).then_some(long.len() as u64));
        }
        let lasts =
            memory::collect(long.iter().map(|stretch| stretch.own_cells()[stretch.own_cells().len() - 1]))?;
        let areas = self.spacing.map(|_| self.amounts_at(&lasts, true)).transpose()?;
        memory::check(long.iter().map(|stretch| size_of_val(&*stretch.cells)).sum())?;
        memory::collect(long.into_iter().enumerate().map(|(nth, stretch)| {
            let moves = &stretch.cells[..stretch.cells.len() - 1];
            let metres = |spacing: &Spacing| {
                moves.iter().map(|&cell| spacing.at(cell).steps[self.grid.get(cell) as usize]).sum::<f64>()
            };
            Reach {
                id: 1 + nth as u64,
                downstream_id: stretch.downstream.and_then(|downstream| ids[downstream]),
                order: stretch.order,
                length_km: self.spacing.map(|spacing| metres(spacing) / 1000.0),
                area_km2: areas.as_ref().map(|areas| areas[nth]),
                cells: stretch.cells.clone(),
            }
        }))
    }
}

impl Network {
    /// The greatest order of any cell; 0 if there is no river.
    pub fn greatest_order(&self) -> u8 {
        self.stretches.iter().map(|stretch| stretch.order).max().unwrap_or(0)
    }
}

/// `waiting` holds how many stretches flow into each. Goes down from each source for as long as no other is to come.
fn find_orders(stretches: &mut [Stretch], mut waiting: Vec<u8>) -> Result<()> {
    const DONE: u8 = u8::MAX;
    // The greatest order that has flowed into each so far.
    let mut greatest: Vec<u8> = memory::zeroed(stretches.len())?;
    for mut nth in 0..stretches.len() {
        while waiting[nth] == 0 {
            waiting[nth] = DONE;
            let Stretch { order, downstream: Some(next), .. } = stretches[nth] else { break };
            stretches[next].order = stretches[next].order.max(order + u8::from(order == greatest[next]));
            greatest[next] = greatest[next].max(order);
            waiting[next] -= 1;
            nth = next;
        }
    }
    Ok(())
}
