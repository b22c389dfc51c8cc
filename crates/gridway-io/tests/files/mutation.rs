//! Damaged files get an answer or an error, never a panic. The seeds are those of the fuzzer.

use std::fs;
use std::path::Path;

use gridway_core::window::load;
use gridway_io::{ArrowOptions, ReadOptions, WallOptions};

use crate::support::{Dice, input, machine, numbers};

/// How many of the three readers accept the file.
fn read_every_way(bytes: &[u8]) -> usize {
    let input = input(bytes);
    let read = ReadOptions { max_cells: Some(1 << 16), ..ReadOptions::default() };
    let arrows = gridway_io::open_arrows(&input, &ArrowOptions::default(), read, machine());
    let results = [
        arrows.and_then(|file| load(&file, machine())).map(drop),
        gridway_io::read_walls(&input, &WallOptions::default(), read, machine()).map(drop),
        numbers(&input, read).map(drop),
    ];
    let is_named = |error: &gridway_core::Error| error.to_string().starts_with("the input: ");
    assert!(results.iter().filter_map(|result| result.as_ref().err()).all(is_named), "{results:?}");
    results.iter().flatten().count()
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/seeds")).unwrap();
    let named =
        |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap());
    let mut seeds: Vec<_> = folder.map(Result::unwrap).map(named).collect();
    seeds.sort();
    seeds
}

#[test]
fn mutated_files_never_panic() {
    let mut dice = Dice::new(4);
    assert!(seeds().len() > 20);
    for (name, seed) in seeds() {
        // The ROS map is parsed, but has no image beside it.
        assert!(read_every_way(&seed) > 0 || name.ends_with(".yaml"), "{name} should be valid");
        for _ in 0..600 {
            let mut bytes = seed.clone();
            for _ in 0..1 + dice.below(3) {
                let place = dice.below(bytes.len());
                match dice.below(6) {
                    0 => bytes[place] ^= 1 << dice.below(8),
                    1 => bytes[place] = dice.pick(b"\0\x01\x7f\x80\xff\n ,\t\"[]9"),
                    2 => bytes[place..].iter_mut().take(4).for_each(|byte| *byte = 0xff),
                    3 => bytes.insert(place, dice.pick(&seed)),
                    4 => drop(bytes.remove(place)),
                    _ => drop(bytes.splice(place..place, *b"99999999999")),
                }
            }
            read_every_way(&bytes);
        }
    }
}

#[test]
fn a_binary_file_that_is_cut_short_is_never_answered() {
    let is_binary =
        |name: &str| [".npy", ".tif", ".png", ".gz", ".pgm", ".pbm"].iter().any(|it| name.ends_with(it));
    for (name, seed) in seeds().into_iter().filter(|(name, _)| is_binary(name)) {
        for len in 0..seed.len() {
            assert_eq!(read_every_way(&seed[..len]), 0, "{name} cut to {len} bytes");
        }
    }
}
