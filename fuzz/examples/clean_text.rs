//! A judge's text with a few edits reads the same by window as it does line by line.

#![no_main]

use std::sync::Arc;

use gridway_core::window::load;
use gridway_core::{Machine, Result};
use gridway_io::{ArrowFile, ArrowOptions, Input, ReadOptions, open_arrows, parse_arrows};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [form, width, edits @ ..] = bytes else { return };
    let cols = 100 + usize::from(*width);
    let ending = if form & 1 == 0 { "\n" } else { "\r\n" };
    let rows = 33_000 / cols;
    let size = [format!("{rows} {cols}{ending}"), format!("{cols} {rows}{ending}"), String::new()];
    let row = "R".repeat(cols) + ending;
    let mut text = (size[usize::from(form >> 1) % 3].clone() + &row.repeat(rows)).into_bytes();
    for &[action, low, high, byte] in edits.as_chunks().0.iter().take(8) {
        let place = usize::from(u16::from_le_bytes([low, high])) % text.len();
        match action % 3 {
            0 => text[place] = byte & 0x7f,
            1 => text.insert(place, byte & 0x7f),
            _ => drop(text.remove(place)),
        }
    }
    // Only a file is taken for another format by its first bytes.
    if !text[0].is_ascii_digit() && !text.starts_with(b"RR") || text.contains(&b':') {
        return;
    }

    let options = ArrowOptions::default();
    let machine = Machine::current().unwrap();
    let outcome = |file: Result<ArrowFile>| {
        let read = file.and_then(|file| Ok((load(&file, machine)?, file.notes)));
        read.map_err(|error| error.in_file("the input").to_string())
    };
    let by_lines = outcome(parse_arrows(str::from_utf8(&text).unwrap(), &options, machine));
    let input = Input::Bytes(Arc::new(text));
    assert_eq!(outcome(open_arrows(&input, &options, ReadOptions::default(), machine)), by_lines);
});
