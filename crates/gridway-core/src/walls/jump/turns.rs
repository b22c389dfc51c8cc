//! The directions in which a path may go on from a cell, by how it came there and by what lies round it.
//!
//! A direction is the code of its arrow: 0 is east, they run clockwise, and diagonals are odd.

use crate::arrows::{STEPS, STOP};
use crate::walls::Moves;

/// A set of directions for each direction of arrival, or [`STOP`] at a start, and for each neighbourhood as
/// [`Lines::around`](super::Lines::around) gives it.
pub(super) type Turns = [[u8; 512]; 9];

pub(super) fn turns_for(moves: Moves) -> &'static Turns {
    static TABLES: [Turns; 3] = [table(Moves::Straight), table(Moves::Diagonal), table(Moves::Squeeze)];
    &TABLES[moves as usize]
}

const fn table(moves: Moves) -> Turns {
    let mut turns = [[0; 512]; 9];
    let mut around = 0;
    while around < 512 {
        let open = open_directions(around);
        let mut arrival = 0;
        while arrival <= STOP {
            let wanted = if arrival == STOP { u8::MAX } else { onward(arrival as u32, open, moves) };
            turns[arrival as usize][around] = wanted & allowed(open, moves);
            arrival += 1;
        }
        around += 1;
    }
    turns
}

const fn open_directions(around: usize) -> u8 {
    let mut open = 0;
    let mut direction = 0;
    while direction < 8 {
        let (down, right) = STEPS[direction];
        open |= (around >> (4 + 3 * down + right) & 1) << direction;
        direction += 1;
    }
    open as u8
}

/// The moves that can be made at all.
const fn allowed(open: u8, moves: Moves) -> u8 {
    const STRAIGHT: u8 = 0b0101_0101;
    match moves {
        Moves::Straight => open & STRAIGHT,
        Moves::Diagonal => open & (STRAIGHT | open.rotate_left(1) & open.rotate_right(1)),
        Moves::Squeeze => open,
    }
}

/// The moves to those neighbours that the cell before could not have reached as well by itself.
const fn onward(arrival: u32, open: u8, moves: Moves) -> u8 {
    const AHEAD: u8 = 1;
    // Seen from the path: bit 1 is half right, bit 2 right, and bit 3 behind on the right. Reversing the bits, and
    // turning them by one, mirrors that.
    let open = open.rotate_right(arrival);
    let on_the_right = to_the_right(arrival, open, moves);
    let on_the_left = to_the_right(arrival, open.reverse_bits().rotate_left(1), moves).reverse_bits().rotate_left(1);
    (AHEAD | on_the_right | on_the_left).rotate_left(arrival)
}

const fn to_the_right(arrival: u32, open: u8, moves: Moves) -> u8 {
    const HALF_RIGHT: u8 = 1 << 1;
    const RIGHT: u8 = 1 << 2;
    const BEHIND: u8 = 1 << 3;
    let is_diagonal = arrival % 2 == 1;
    let is_vertical = arrival % 4 == 2;
    match moves {
        Moves::Straight if is_vertical || open & BEHIND == 0 => RIGHT,
        Moves::Diagonal if is_diagonal => HALF_RIGHT,
        Moves::Diagonal if open & BEHIND == 0 => HALF_RIGHT | RIGHT,
        Moves::Squeeze if is_diagonal && open & BEHIND == 0 => HALF_RIGHT | RIGHT,
        Moves::Squeeze if is_diagonal || open & RIGHT == 0 => HALF_RIGHT,
        _ => 0,
    }
}
