//! A sketch as one word of an address. People keep links, so this form must go on being read.
//!
//! It is `escape.ROWS.COLS.CELLS` or `breach.ROWS.COLS.START.GOAL.CELLS`. The ends are counted from 0 in row order.
//! `CELLS` is the codes in that order, at 2 bits for an arrow and 1 for a wall, from the low bits of each byte, in
//! unpadded URL-safe base 64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use gridway_core::Shape;

use super::{Sketch, check_shape};
use crate::board::Board;
use crate::error::Result;
use crate::say;

impl Sketch {
    /// The word that [`from_link`](Self::from_link) reads.
    pub fn to_link(&self) -> String {
        let bits = self.bits_per_cell();
        let pack = |codes: &[u8]| codes.iter().rfold(0, |byte, code| byte << bits | code);
        let cells = URL_SAFE_NO_PAD.encode(Vec::from_iter(self.codes().chunks(8 / bits).map(pack)));
        let shape @ Shape { rows, cols } = self.shape();
        match self.ends.map(|ends| ends.map(|end| shape.index(end))) {
            None => format!("escape.{rows}.{cols}.{cells}"),
            Some([start, goal]) => format!("breach.{rows}.{cols}.{start}.{goal}.{cells}"),
        }
    }

    /// The sketch that a link holds.
    pub fn from_link(link: &str) -> Result<Self> {
        parse(link).ok_or_else(|| say!(LINK_IS_DAMAGED).into())
    }
}

fn parse(link: &str) -> Option<Sketch> {
    let (question, rest) = link.split_once('.')?;
    let (numbers, cells) = rest.rsplit_once('.')?;
    let numbers: Vec<usize> = numbers.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let (&[rows, cols], ends) = numbers.split_first_chunk()?;
    let shape = Shape { rows, cols };
    check_shape(shape).ok()?;
    let ends = match (question, ends) {
        ("escape", []) => None,
        ("breach", &[start, goal]) if start.max(goal) < shape.cells() => {
            Some([start, goal].map(|end| shape.cell(end)))
        }
        _ => return None,
    };
    let mut sketch = Sketch { board: Board { shape, codes: Vec::new() }, ends };
    let bits = sketch.bits_per_cell();
    let bytes = URL_SAFE_NO_PAD
        .decode(cells)
        .ok()
        .filter(|bytes| bytes.len() == (shape.cells() * bits).div_ceil(8))?;
    let unpack = |byte: u8| (0..8).step_by(bits).map(move |shift| (byte >> shift) % (1 << bits));
    sketch.board.codes.extend(bytes.into_iter().flat_map(unpack).take(shape.cells()));
    Some(sketch)
}
