//! Ways to fill a whole sketch.

use gridway_core::{Cell, Shape};

use super::Sketch;
use crate::board::{Alphabet, Board, OPEN, RIGHT, UP, WALL, direction};
use crate::generate::{Random, patterns};

/// What a sketch can be filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// No walls, or every arrow towards the nearest edge.
    Blank,
    /// One path through the whole grid.
    Snake,
    /// Winding ways, with one between any two places.
    Maze,
    /// Blobs of rock, or patches of arrows that each lead to a loop or an exit.
    Caves,
    /// Every cell at random.
    Noise,
}

impl Sketch {
    /// A sketch of the same size, with the same start and goal.
    #[must_use]
    pub fn filled(&self, fill: Fill, seed: u64) -> Self {
        let alphabet = if self.ends.is_some() { Alphabet::Walls } else { Alphabet::Arrows };
        let (shape, random) = (self.shape(), &mut Random::new(seed));
        let board = match (fill, alphabet) {
            (Fill::Blank, _) => patterns::direct(alphabet, shape, random),
            (Fill::Snake, _) => patterns::snake(alphabet, shape, random),
            (Fill::Noise, _) => patterns::noise(alphabet, shape, random),
            (Fill::Maze, Alphabet::Arrows) => winding_tree(shape, random),
            (Fill::Maze, _) => maze(shape, random),
            (Fill::Caves, Alphabet::Arrows) => patches(shape, random),
            (Fill::Caves, _) => caves(shape, random),
        };
        Self { board, ends: self.ends }.with_open_ends()
    }
}

/// Grows a tree from each root, and points every cell at the one that it grew from. `pick` chooses among so many
/// cells that may still grow, the oldest first.
fn grow(
    shape: Shape,
    roots: &[(Cell, u8)],
    random: &mut Random,
    pick: fn(usize, &mut Random) -> usize,
) -> Board {
    let mut arrows = vec![None; shape.cells()];
    roots.iter().for_each(|&(cell, arrow)| arrows[shape.index(cell)] = Some(arrow));
    let mut growing: Vec<Cell> = roots.iter().map(|root| root.0).collect();
    while !growing.is_empty() {
        let picked = pick(growing.len(), random);
        let neighbours =
            (RIGHT..=UP).filter_map(|way| Some((shape.step(growing[picked], direction(way))?, way)));
        let free: Vec<_> = neighbours.filter(|&(cell, _)| arrows[shape.index(cell)].is_none()).collect();
        match free.get(random.below(free.len())) {
            Some(&(cell, way)) => {
                arrows[shape.index(cell)] = Some((way + 2) % 4);
                growing.push(cell);
            }
            None => _ = growing.swap_remove(picked),
        }
    }
    Board { shape, codes: arrows.into_iter().flatten().collect() }
}

/// Growing always from the newest cell makes long corridors. All leave by the top left.
fn winding_tree(shape: Shape, random: &mut Random) -> Board {
    grow(shape, &[(Cell::default(), UP)], random, |growing, _| growing - 1)
}

/// The cells of a winding tree are the rooms, at even rows and columns, and each has a door where its arrow points.
fn maze(shape: Shape, random: &mut Random) -> Board {
    let rooms = winding_tree(Shape { rows: shape.rows.div_ceil(2), cols: shape.cols.div_ceil(2) }, random);
    let mut board = Board::from_fn(shape, |_| WALL);
    for room in rooms.cells() {
        let cell = Cell { row: 2 * room.row, col: 2 * room.col };
        for open in shape.step(cell, direction(rooms.get(room))).into_iter().chain([cell]) {
            board.codes[shape.index(open)] = OPEN;
        }
    }
    board
}

/// Half of the patches grow from a ring of four arrows, and the others from an exit.
fn patches(shape: Shape, random: &mut Random) -> Board {
    let mut roots = Vec::new();
    for _ in 0..(shape.rows + shape.cols).div_ceil(10) {
        let mut cell = shape.cell(random.below(shape.cells()));
        for way in RIGHT..=UP {
            roots.push((cell, way));
            cell = shape.step(cell, direction(way)).unwrap_or(cell);
        }
        let way = random.below(4) as u8;
        let to_edge = std::iter::successors(Some(cell), |&cell| shape.step(cell, direction(way)));
        let exit = to_edge.last().unwrap_or(cell);
        roots.push((exit, way));
    }
    grow(shape, &roots, random, |growing, random| random.below(growing))
}

/// Noise, in which each cell then follows the majority around it a few times.
fn caves(shape: Shape, random: &mut Random) -> Board {
    let noise = Board::from_fn(shape, |_| if random.coin() { WALL } else { OPEN });
    (0..3).fold(noise, |board, _| {
        Board::from_fn(shape, |cell| {
            let steps = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
            let around = steps.map(|step| board.get(shape.step(cell, step).unwrap_or(cell)));
            if around.filter(|&code| code == WALL).count() > 4 { WALL } else { OPEN }
        })
    })
}
