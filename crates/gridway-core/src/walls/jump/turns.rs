//! The directions in which a path may go on from a cell, by how it came there and by what lies round it.

use crate::arrows::STOP;
use crate::walls::Moves;
use crate::walls::exits::{allowed, open_directions};

/// A set of directions for each direction of arrival, or [`STOP`] at a start, and for each neighbourhood.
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

/// The moves to those neighbours that the cell before could not have reached as well by itself.
const fn onward(arrival: u32, open: u8, moves: Moves) -> u8 {
    const AHEAD: u8 = 1;
    // Seen from the path: bit 1 is half right, bit 2 right, and bit 3 behind on the right. Reversing the bits, and
    // turning them by one, mirrors that.
    let open = open.rotate_right(arrival);
    let on_the_right = to_the_right(arrival, open, moves);
    let on_the_left =
        to_the_right(arrival, open.reverse_bits().rotate_left(1), moves).reverse_bits().rotate_left(1);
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
