//! Ways to read a file in one line.

use std::io::Write;
use std::sync::Arc;

use gridway_core::numbers::Weights;
use gridway_core::window::{Source, View, load};
use gridway_core::{Dialect, Machine, Note, Result};
use gridway_io::{ArrowFile, ArrowOptions, Input, MemoryLimit, ReadOptions, WallFile, WallOptions};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

pub fn machine() -> Machine {
    Machine::current().unwrap()
}

pub fn input(bytes: impl AsRef<[u8]>) -> Input {
    Input::Bytes(Arc::new(bytes.as_ref().to_vec()))
}

/// A limit that sends to a temporary file what cannot be read by window.
pub fn spooling(spool: bool) -> Option<MemoryLimit> {
    spool.then_some(MemoryLimit { bytes: 1 << 30, held: 0 })
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn open(input: &Input) -> Result<ArrowFile> {
    gridway_io::open_arrows(input, &ArrowOptions::default(), ReadOptions::default(), machine())
}

/// A grid as `RD/UL`, then its notes.
pub fn show(source: &dyn Source<u8>, symbols: &str, notes: &[Note], machine: Machine) -> Result<String> {
    let symbols: Vec<char> = symbols.chars().collect();
    let grid = load(source, machine)?;
    let rows: Vec<String> =
        grid.rows().map(|row| row.iter().map(|&code| symbols[usize::from(code)]).collect()).collect();
    Ok(notes
        .iter()
        .fold(rows.join("/"), |text, note| format!("{text} note: {}", note.render(Dialect::CommandLine))))
}

/// A wall grid in which the cells of each price are `a`, `b` and so on.
pub fn show_priced(file: WallFile) -> Result<String> {
    let mut codes = load(&file.grid, machine())?.into_vec();
    for (code, class) in codes.iter_mut().zip(file.classes.unwrap_or_default()).filter(|it| it.1 > 0) {
        assert_eq!(*code, 0, "a priced cell is open");
        *code = 2 + class;
    }
    show(&View { shape: file.grid.shape(), values: &codes }, "012abcd", &file.notes, machine())
}

pub const ARROWS: &str = "R↘D↙L↖U↗*.";
pub const WALLS: &str = "012";

/// The result, or `error: ` and the message.
pub fn outcome(result: Result<String>) -> String {
    result.unwrap_or_else(|error| {
        format!("error: {}", error.render(Dialect::CommandLine).replace("the input: ", ""))
    })
}

pub fn arrows(bytes: impl AsRef<[u8]>) -> String {
    outcome(open(&input(bytes)).and_then(|file| show(&file, ARROWS, &file.notes, machine())))
}

pub fn walls_with(bytes: impl AsRef<[u8]>, options: &WallOptions) -> String {
    let file = gridway_io::read_walls(&input(bytes), options, ReadOptions::default(), machine());
    outcome(file.and_then(|file| show(&file.grid, WALLS, &file.notes, machine())))
}

pub fn walls(bytes: impl AsRef<[u8]>) -> String {
    walls_with(bytes, &WallOptions::default())
}

pub fn numbers(input: &Input, options: ReadOptions) -> Result<Vec<f64>> {
    let file = gridway_io::open_raster(input, None, options, machine())?;
    Ok(load(&Weights::new(file.raster), machine())?.into_vec())
}

#[track_caller]
pub fn assert_error(outcome: &str, part: &str) {
    assert!(
        outcome.starts_with("error: ") && outcome.contains(part),
        "expected an error with {part:?}, got {outcome:?}"
    );
}

/// The same text as different programs save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}\r\n");
    let mut savings =
        [text, &format!("{text}\n"), &format!("\n\n{text}\n\n\n"), &crlf, &marked, &text.replace('\n', "\r")]
            .map(|text| text.as_bytes().to_vec())
            .to_vec();
    savings.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
    savings.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
    savings.push(gzip(text.as_bytes()));
    savings
}

#[track_caller]
pub fn assert_all_read(read: fn(Vec<u8>) -> String, texts: &[&str], expected: &str) {
    for text in texts {
        for (index, bytes) in savings(text).into_iter().enumerate() {
            assert_eq!(read(bytes), expected, "saving {index} of {text:?}");
        }
    }
}
