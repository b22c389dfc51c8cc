//! Seeded grids, and every machine that the tests can run on.
#![allow(dead_code)]

pub mod lines;

use std::io::Write;
use std::sync::Once;

use gridway_core::{InstructionSet, Machine};
use proptest::test_runner::{Config, RngSeed};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// The same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` give more, or others.
pub fn cases(cases: u32) -> Config {
    let asked = Config::default();
    let is_set = |name| std::env::var_os(name).is_some();
    Config {
        cases: if is_set("PROPTEST_CASES") { asked.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { asked.rng_seed } else { RngSeed::Fixed(17090) },
        failure_persistence: None,
        max_shrink_iters: 200,
        ..asked
    }
}

/// Each instruction set of this processor, with one thread and with several.
pub fn machines() -> Vec<Machine> {
    static REPORT: Once = Once::new();
    let sets = InstructionSet::available();
    REPORT.call_once(|| {
        for name in InstructionSet::NAMES.iter().filter(|&&name| sets.iter().all(|set| set.name() != name)) {
            // Written directly, since the test harness hides what a passing test prints.
            let line = format!("SKIPPED: the {name} kernels, which this processor cannot run\n");
            std::io::stderr().write_all(line.as_bytes()).unwrap();
        }
    });
    sets.into_iter().flat_map(|simd| [1, 3].map(|threads| Machine { simd, threads })).collect()
}

pub struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    pub fn per_mille(&mut self, share: usize) -> bool {
        self.below(1000) < share
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// Like `assert_eq!`, but names only the first difference.
#[track_caller]
pub fn assert_same<T: PartialEq + std::fmt::Debug>(what: &str, found: &[T], expected: &[T]) {
    assert_eq!(found.len(), expected.len(), "{what}: lengths differ");
    if let Some(index) = found.iter().zip(expected).position(|(found, expected)| found != expected) {
        panic!("{what}: index {index} holds {:?}, not {:?}", found[index], expected[index]);
    }
}
