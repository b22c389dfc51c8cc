//! The catchments of some gauges: their areas, how they nest, and their polygons.
//!
//! Each cell belongs first to one gauge. A catchment is its gauge's own cells and those of all the gauges upstream.

use std::ops::Range;

use super::flow::Flow;
use super::outline::{Corner, LOWER_LEFT, LOWER_RIGHT, Polygon, UPPER_LEFT, UPPER_RIGHT, polygons};
use super::partition::{Partition, Run};
use crate::arrows::VOID;
use crate::arrows::layers::CellAreas;
use crate::window::Source;
use crate::{Cell, Rect, Result, memory, progress};

/// All the cells whose paths visit one gauge.
#[derive(Clone, Debug)]
pub struct Catchment {
    /// The whole of it; `None` if the grid cannot be measured.
    pub area_km2: Option<f64>,
    /// The part that no gauge upstream claims.
    pub own_km2: Option<f64>,
    /// The next gauge on its path, by its place in the list.
    pub downstream: Option<usize>,
    /// An earlier gauge on the same cell.
    pub same_as: Option<usize>,
    /// Whether it reaches the edge of the grid, or void.
    pub touches_edge: bool,
    /// Its shape.
    pub polygons: Vec<Polygon>,
}

/// The catchments of a list of gauges.
pub struct Catchments {
    /// In the order of the gauges.
    pub list: Vec<Catchment>,
    /// The gauges' own cells.
    pub partition: Partition,
}

/// How the gauges nest. They are numbered from 1, and 0 lies below all.
struct Tree {
    /// The next gauge on the path of each. Of those on a loop, one has 0 in its place.
    parents: Vec<u32>,
    /// How many parents lie between each and 0.
    depths: Vec<u32>,
    /// The gauge whose catchment each has: itself, an earlier one on its cell, or the one of its loop that has no parent.
    shapes: Vec<u32>,
}

impl Tree {
    fn new(parents: Vec<u32>, mut shapes: Vec<u32>) -> Self {
        const UNSEEN: u32 = u32::MAX;
        const ON_PATH: u32 = UNSEEN - 1;
        let mut tree = Self { depths: vec![UNSEEN; parents.len()], parents, shapes: Vec::new() };
        tree.depths[0] = 0;
        let mut path = Vec::new();
        for first in 1..tree.parents.len() {
            let mut gauge = first;
            while tree.depths[gauge] == UNSEEN {
                tree.depths[gauge] = ON_PATH;
                path.push(gauge);
                gauge = tree.parents[gauge] as usize;
            }
            if tree.depths[gauge] == ON_PATH {
                let last = path[path.len() - 1];
                tree.parents[last] = 0;
                path.iter()
                    .skip_while(|&&before| before != gauge)
                    .for_each(|&looped| shapes[looped] = last as u32);
            }
            for gauge in path.drain(..).rev() {
                tree.depths[gauge] = tree.depths[tree.parents[gauge] as usize] + 1;
            }
        }
        tree.shapes = shapes.iter().map(|&shape| shapes[shape as usize]).collect();
        tree
    }

    /// Adds a value of each gauge to that of its parent, from upstream down.
    fn gather<T: Copy>(&self, mut values: Vec<T>, add: impl Fn(T, T) -> T) -> Vec<T> {
        let mut order: Vec<usize> = (1..self.parents.len()).collect();
        order.sort_unstable_by_key(|&gauge| std::cmp::Reverse(self.depths[gauge]));
        for gauge in order {
            let parent = self.parents[gauge] as usize;
            values[parent] = add(values[parent], values[gauge]);
        }
        values
    }
}

/// What some rows hold for each gauge.
struct Survey {
    /// The weight of its own cells, and whether one of them touches the edge.
    own: Vec<(f64, bool)>,
    /// The corners of its whole catchment, in row order.
    corners: Vec<Vec<Corner>>,
}

impl Flow<'_> {
    /// The catchments of gauges on these cells, none of which is void.
    pub fn catchments(&self, gauges: &[Cell]) -> Result<Catchments> {
        let shape = self.grid.shape();
        let partition = Partition::new(self.grid, gauges, self.machine)?;
        let numbers =
            |of: &dyn Fn(Cell) -> u32| [0].into_iter().chain(gauges.iter().map(|&it| of(it))).collect();
        let firsts: Vec<u32> = numbers(&|cell| partition.get(cell));
        let nexts: Vec<u32> = numbers(&|cell| self.grid.next(cell).map_or(0, |next| partition.get(next)));
        let tree = Tree::new(nexts.clone(), firsts.clone());

        progress::begin("outlining catchments", shape.cells())?;
        let areas = self.spacing.map(|spacing| CellAreas::new(spacing, shape, shape.rect()));
        let rows = (shape.rows + 1).div_ceil(2 * self.machine.thread_count());
        let parts = (0..=shape.rows).step_by(rows).map(|top| top..(top + rows).min(shape.rows + 1));
        let surveys = self.machine.each(parts, |rows| self.survey(&partition, &tree, areas, rows))?;
        let add = |one: (f64, bool), other: (f64, bool)| (one.0 + other.0, one.1 | other.1);
        let own: Vec<_> = (0..=gauges.len())
            .map(|gauge| surveys.iter().map(|it| it.own[gauge]).fold((0.0, false), add))
            .collect();
        let whole = tree.gather(own.clone(), add);

        let scratch = || (Vec::new(), Vec::new());
        let list = self.machine.each_with(1..=gauges.len(), scratch, |(corners, lasts), gauge| {
            progress::check()?;
            let same = tree.shapes[gauge] as usize;
            corners.clear();
            memory::reserve(corners, surveys.iter().map(|survey| survey.corners[same].len()).sum())?;
            surveys.iter().for_each(|survey| corners.extend_from_slice(&survey.corners[same]));
            memory::check(3 * size_of_val(&corners[..]))?;
            let other = |number: u32| (number as usize).checked_sub(1).filter(|&other| other + 1 != gauge);
            Ok(Catchment {
                area_km2: areas.map(|areas| areas.km2(whole[same].0)),
                own_km2: areas.map(|areas| areas.km2(own[gauge].0)),
                downstream: other(nexts[gauge]).filter(|_| nexts[gauge] != firsts[gauge]),
                same_as: other(firsts[gauge]),
                touches_edge: whole[same].1,
                polygons: polygons(corners, memory::reuse(lasts, shape.cols + 1)?),
            })
        })?;
        Ok(Catchments { list, partition })
    }

    /// Surveys some rows of cells, and the vertices along the top of each. The row after the last has only those.
    fn survey(
        &self,
        partition: &Partition,
        tree: &Tree,
        areas: Option<CellAreas<'_>>,
        rows: Range<usize>,
    ) -> Result<Survey> {
        let shape = partition.shape();
        let gauges = tree.parents.len();
        memory::check(gauges * size_of::<((f64, bool), Vec<Corner>)>())?;
        let mut survey = Survey { own: vec![(0.0, false); gauges], corners: vec![Vec::new(); gauges] };
        for row in rows {
            let runs = |row: usize| if row < shape.rows { partition.row(row) } else { &[] };
            for (col, round) in changes(runs(row.wrapping_sub(1)), runs(row), shape.cols as u32) {
                add_corners((row as u32, col), round, tree, &mut survey.corners)?;
            }
            if row == shape.rows {
                break;
            }
            for (gauge, cols) in partition.spans(row).filter(|span| span.0 != 0) {
                let (weight, touches_edge) = &mut survey.own[gauge as usize];
                let run = Rect { top: row, left: cols.start, rows: 1, cols: cols.len() };
                *weight += areas.map_or(0.0, |areas| areas.of_run(run.origin(), run.cols));
                *touches_edge = *touches_edge || self.touches_edge(run);
            }
            progress::advance(shape.cols)?;
        }
        Ok(survey)
    }

    fn touches_edge(&self, run: Rect) -> bool {
        let shape = self.grid.shape();
        let near = run.with_ring(shape);
        let has_void =
            |row| self.grid.codes()[shape.rect().index(row, near.left)..][..near.cols].contains(&VOID);
        near.cells() < 3 * (run.cols + 2) || (self.has_void && (near.top..near.bottom()).any(has_void))
    }
}

/// The vertices between two rows at which either changes its gauge, each with the gauges of the four cells round it.
fn changes<'a>(
    mut upper: &'a [Run],
    mut lower: &'a [Run],
    cols: u32,
) -> impl Iterator<Item = (u32, [u32; 4])> {
    let mut left = Some([0, 0]);
    std::iter::from_fn(move || {
        let [upper_left, lower_left] = left?;
        let col = upper.first().map_or(cols, |run| run.col).min(lower.first().map_or(cols, |run| run.col));
        let right = |runs: &mut &[Run], left: u32| match runs.split_first() {
            Some((run, rest)) if run.col == col => {
                *runs = rest;
                run.gauge
            }
            _ if col == cols => 0,
            _ => left,
        };
        let (upper_right, lower_right) = (right(&mut upper, upper_left), right(&mut lower, lower_left));
        left = (col < cols).then_some([upper_right, lower_right]);
        Some((col, [upper_left, upper_right, lower_left, lower_right]))
    })
}

/// Adds the corners at a vertex to every catchment that holds some of the four cells round it, but not all.
#[inline]
fn add_corners(
    vertex: (u32, u32),
    mut round: [u32; 4],
    tree: &Tree,
    corners: &mut [Vec<Corner>],
) -> Result<()> {
    // Once both rows agree, any outline runs straight through.
    while round[..2] != round[2..] && (round[0] != round[1] || round[2] != round[3]) {
        let deepest = round.into_iter().max_by_key(|&gauge| tree.depths[gauge as usize]).unwrap_or(0);
        let mut inside = 0;
        for (gauge, bit) in round.iter_mut().zip([UPPER_LEFT, UPPER_RIGHT, LOWER_LEFT, LOWER_RIGHT]) {
            inside |= if *gauge == deepest { bit } else { 0 };
            *gauge = if *gauge == deepest { tree.parents[deepest as usize] } else { *gauge };
        }
        let corners = &mut corners[deepest as usize];
        memory::reserve(corners, 2)?;
        Corner::at(vertex, inside, |corner| corners.push(corner));
    }
    Ok(())
}
