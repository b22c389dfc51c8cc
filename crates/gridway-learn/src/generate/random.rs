//! Seeded numbers. They come from the generator's raw words, which no release of it may change.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[derive(Debug)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// A number from `least` to `most`.
    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    pub fn coin(&mut self) -> bool {
        self.below(2) == 1
    }
}
