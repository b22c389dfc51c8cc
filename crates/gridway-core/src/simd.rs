//! Chooses the instruction set at run time.

use std::fmt;

use fearless_simd::Level;
use once_cell::race::OnceBox;

use crate::{Error, Result};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    /// One of [`NAMES`](Self::NAMES), or in WebAssembly `simd128`.
    name: &'static str,
    /// The vector library's proof that the processor has it.
    pub(crate) level: Level,
}

impl InstructionSet {
    /// Every name that `GRIDWAY_SIMD` takes, narrowest first.
    pub const NAMES: [&str; 4] = ["portable", "neon", "avx2", "avx512"];

    /// The sets that this processor has, narrowest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let wide =
            [("avx2", best.as_avx2().map(Level::Avx2)), ("avx512", best.as_avx512().map(Level::Avx512))];
        #[cfg(target_arch = "aarch64")]
        let wide = [("neon", best.as_neon().map(Level::Neon))];
        // WebAssembly has no detection: a module is built with its vectors or without.
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
        let wide = [(if cfg!(target_feature = "simd128") { "simd128" } else { "portable" }, Some(best))];
        let sets = [("portable", Some(Level::baseline()))].into_iter().chain(wide);
        sets.filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// The set that every processor has.
    pub(crate) fn portable() -> Self {
        Self { name: "portable", level: Level::baseline() }
    }

    /// The widest set that the processor has and `GRIDWAY_SIMD` allows. The variable is read once.
    pub fn current() -> Result<Self> {
        static CHOICE: OnceBox<Result<InstructionSet, String>> = OnceBox::new();
        let choice = CHOICE.get_or_init(|| {
            let cap = std::env::var_os("GRIDWAY_SIMD").unwrap_or_default();
            Box::new(Self::capped(&cap.to_string_lossy()).ok_or_else(|| {
                format!("GRIDWAY_SIMD is {cap:?}; unset it, or set it to one of {}", Self::NAMES.join(", "))
            }))
        });
        choice.clone().map_err(Error::argument)
    }

    fn capped(cap: &str) -> Option<Self> {
        let rank = |name: &str| Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        let cap = if cap.is_empty() { Some(usize::MAX) } else { rank(cap) };
        Self::available().into_iter().rfind(|set| rank(set.name) <= cap)
    }

    /// The set's name in `GRIDWAY_SIMD`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether a vector of bytes can be shuffled by a vector of indices in one instruction.
    pub(crate) fn has_shuffle(self) -> bool {
        self.name != "portable" && cfg!(target_endian = "little")
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// Compiles `$body` once for each instruction set, and runs the one for `$set`.
///
/// Only what is inlined into `$body` gets the wide instructions, so kernels are `#[inline(always)]`.
macro_rules! vectorize {
    ($set:expr, $simd:pat => $body:expr) => {{
        let level = $set.level;
        // No set has this level. Saying so spares the program a fourth copy of every kernel.
        #[cfg(all(target_arch = "x86_64", not(target_feature = "sse4.2")))]
        assert!(!matches!(level, fearless_simd::Level::Sse4_2(_)));
        fearless_simd::dispatch!(level, $simd => $body)
    }};
}
pub(crate) use vectorize;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variable_is_a_cap() {
        let widest = InstructionSet::available().pop().unwrap().name();
        let name = |cap| InstructionSet::capped(cap).map(InstructionSet::name);
        assert_eq!(name("portable"), Some("portable"));
        assert_eq!(name("AVX512"), Some(widest));
        assert_eq!(name(""), Some(widest));
        assert_eq!(name("sse9"), None);
    }
}
