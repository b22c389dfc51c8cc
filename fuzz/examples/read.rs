//! Any bytes, read as arrows, walls and weights: an answer or an error, and never a panic or a hang.

#![no_main]

use std::sync::Arc;

use gridway_core::Machine;
use gridway_core::numbers::Weights;
use gridway_core::window::load;
use gridway_io::{ArrowOptions, Input, ReadOptions, WallOptions, open_arrows, open_raster, read_walls};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input::Bytes(Arc::new(bytes.to_vec()));
    let machine = Machine::current().unwrap();
    let read = ReadOptions { max_cells: Some(1 << 16), ..ReadOptions::default() };
    let _ =
        open_arrows(&input, &ArrowOptions::default(), read, machine).and_then(|file| load(&file, machine));
    let _ = read_walls(&input, &WallOptions::default(), read, machine);
    let _ =
        open_raster(&input, None, read, machine).and_then(|file| load(&Weights::new(file.raster), machine));
});
