//! The orders in which a search may try the four neighbours of a cell.

/// How many orders there are in which to try four neighbours.
pub const ORDERS: usize = 24;

/// One of those orders, as arrow codes. The first is right, down, left, up.
pub fn order(mut number: usize) -> [u8; 4] {
    let mut left = vec![0, 1, 2, 3];
    [4, 3, 2, 1].map(|choices| {
        let code = left.remove(number % choices);
        number /= choices;
        code
    })
}
