//! Ways to fill a board. `generate` promises the same bytes in every release: add patterns, but change none.

use gridway_core::{Cell, Shape};

use super::random::Random;
use crate::board::{Alphabet, Board, DOWN, GOAL, LEFT, OPEN, RIGHT, START, UP, WALL, direction};

pub type Pattern = fn(Alphabet, Shape, &mut Random) -> Board;

/// Every arrow equally likely; or walls at a density that is itself drawn at random.
pub fn noise(alphabet: Alphabet, shape: Shape, random: &mut Random) -> Board {
    if alphabet == Alphabet::Arrows {
        return Board::from_fn(shape, |_| random.below(4) as u8);
    }
    let percent = random.between(30, 70);
    let mut board = Board::from_fn(shape, |_| if random.below(100) < percent { WALL } else { OPEN });
    if alphabet == Alphabet::WallsAndEnds {
        for end in [START, GOAL] {
            board.codes[random.below(shape.cells())] = end;
        }
    }
    board
}

/// One path that starts at the top left and winds along the rows.
pub fn snake(alphabet: Alphabet, shape: Shape, _: &mut Random) -> Board {
    let turn = |rightwards: bool| if rightwards { shape.cols - 1 } else { 0 };
    Board::from_fn(shape, |Cell { row, col }| match alphabet {
        Alphabet::Arrows if col == turn(row % 2 == 0) => DOWN,
        Alphabet::Arrows => [RIGHT, LEFT][row % 2],
        _ if row % 2 == 0 || col == turn(row % 4 == 1) => OPEN,
        _ => WALL,
    })
}

/// A snake that winds along the columns.
pub fn column_snake(alphabet: Alphabet, shape: Shape, random: &mut Random) -> Board {
    let snake = snake(alphabet, Shape { rows: shape.cols, cols: shape.rows }, random);
    let code = |cell: Cell| snake.get(Cell { row: cell.col, col: cell.row });
    Board::from_fn(shape, |cell| match alphabet {
        Alphabet::Arrows => [DOWN, RIGHT, UP, LEFT][usize::from(code(cell))],
        _ => code(cell),
    })
}

/// A snake that starts at the bottom right.
pub fn backward_snake(alphabet: Alphabet, shape: Shape, random: &mut Random) -> Board {
    half_turn(snake(alphabet, shape, random), alphabet)
}

/// The same along the columns.
pub fn backward_column_snake(alphabet: Alphabet, shape: Shape, random: &mut Random) -> Board {
    half_turn(column_snake(alphabet, shape, random), alphabet)
}

fn half_turn(mut board: Board, alphabet: Alphabet) -> Board {
    board.codes.reverse();
    if alphabet == Alphabet::Arrows {
        board.codes.iter_mut().for_each(|code| *code = (*code + 2) % 4);
    }
    board
}

/// A snake along the rows or along the columns.
pub fn either_snake(alphabet: Alphabet, shape: Shape, random: &mut Random) -> Board {
    if random.coin() { column_snake(alphabet, shape, random) } else { snake(alphabet, shape, random) }
}

/// Pairs of arrows that point at each other; or pillars, each with a way round it.
pub fn loops(alphabet: Alphabet, shape: Shape, _: &mut Random) -> Board {
    Board::from_fn(shape, |Cell { row, col }| match alphabet {
        Alphabet::Arrows if col % 2 == 0 && col + 1 == shape.cols => [DOWN, UP][row % 2],
        Alphabet::Arrows => [RIGHT, LEFT][col % 2],
        _ if row % 2 == 1 && col % 2 == 1 => WALL,
        _ => OPEN,
    })
}

/// Every arrow points at the nearest edge; or there is no wall.
pub fn direct(alphabet: Alphabet, shape: Shape, _: &mut Random) -> Board {
    Board::from_fn(shape, |Cell { row, col }| match alphabet {
        Alphabet::Arrows => {
            let ways = [(shape.cols - 1 - col, RIGHT), (shape.rows - 1 - row, DOWN), (col, LEFT), (row, UP)];
            ways.into_iter().min().map_or(RIGHT, |(_, arrow)| arrow)
        }
        _ => OPEN,
    })
}

/// Nothing but walls.
pub fn walled(_: Alphabet, shape: Shape, _: &mut Random) -> Board {
    Board::from_fn(shape, |_| WALL)
}

/// The dearest way from corner to corner: nothing but walls, or every arrow against it.
pub fn dearest(alphabet: Alphabet, shape: Shape, _: &mut Random) -> Board {
    Board::from_fn(shape, |_| if alphabet == Alphabet::Arrows { UP } else { WALL })
}

/// One free way from corner to corner, which needs all four directions: right, down, left, down, and then
/// right, up, right, down. It takes 7 rows and 5 columns.
pub fn hooks(alphabet: Alphabet, shape: Shape, random: &mut Random) -> Board {
    if shape.rows < 7 || shape.cols < 5 {
        return noise(alphabet, shape, random);
    }
    let mut board = dearest(alphabet, shape, random);
    let legs = [(RIGHT, 2), (DOWN, 2), (LEFT, 2), (DOWN, shape.rows - 3), (RIGHT, 2), (UP, 2)];
    let mut cell = Cell::default();
    for (arrow, length) in legs.into_iter().chain([(RIGHT, shape.cols - 3), (DOWN, 3)]) {
        for _ in 0..length {
            board.codes[shape.index(cell)] = if alphabet == Alphabet::Arrows { arrow } else { OPEN };
            cell = shape.step(cell, direction(arrow)).unwrap_or(cell);
        }
    }
    board
}

/// Noise, or a pattern with some noise in it. Pure noise seldom has a long path or a detour.
pub fn varied(alphabet: Alphabet, shape: Shape, random: &mut Random) -> Board {
    let patterns: [Pattern; 8] = [noise, noise, noise, snake, column_snake, backward_snake, loops, direct];
    let mut board = patterns[random.below(patterns.len())](alphabet, shape, random);
    let other = noise(alphabet, shape, random);
    let percent = random.below(40);
    let is_end = |code| alphabet == Alphabet::WallsAndEnds && code >= START;
    for (code, &new) in board.codes.iter_mut().zip(&other.codes) {
        // The ends are those of the noise, so that there is at most one of each.
        if is_end(*code) || is_end(new) || random.below(100) < percent {
            *code = new;
        }
    }
    board
}
