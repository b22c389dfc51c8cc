//! The inputs that `generate` writes: the kinds that every problem has, and one against each mistake.

use gridway_core::Shape;

use crate::board::Board;
use crate::error::Result;
use crate::generate::{CaseKind, Random};
use crate::judge::describe;
use crate::messages::Text;
use crate::mistakes::{self, Mistake};
use crate::problems::Problem;
use crate::say;

/// How many boards are drawn in search of one that defeats a mistake.
const ATTEMPTS: usize = 200;

impl Problem {
    /// The name and a description of each kind of input that [`generate`](Self::generate) can write.
    pub fn kinds(&self) -> Vec<(&'static str, Text)> {
        self.all_kinds().iter().map(|kind| (kind.name, kind.about)).collect()
    }

    /// A valid input. A kind, size and seed give the same text in every release.
    pub fn generate(
        &self,
        kind: &str,
        (rows, cols): (Option<usize>, Option<usize>),
        seed: u64,
    ) -> Result<String> {
        let kinds = self.all_kinds();
        let Some(kind) = kinds.iter().find(|known| known.name == kind) else {
            let names = kinds.iter().map(|known| known.name).collect::<Vec<_>>().join(", ");
            return Err(say!(NO_SUCH_KIND, problem = self.name, name = format!("{kind:?}"), names).into());
        };
        let shape = self.generator().shape(kind, rows, cols)?;
        let random = &mut Random::new(seed);
        let case = match mistakes::of(self).iter().find(|mistake| mistake.kind.name == kind.name) {
            Some(mistake) => self.case_against(mistake, shape, random)?,
            None => self.generator().case(kind, shape, random),
        };
        Ok(self.format.write(&case))
    }

    pub(crate) fn all_kinds(&self) -> Vec<CaseKind> {
        let against_mistakes = mistakes::of(self).into_iter().map(|mistake| mistake.kind);
        self.generator().kinds().copied().chain(against_mistakes).collect()
    }

    /// A case of the mistake's kind, on which all the models that it must defeat are wrong.
    pub(crate) fn case_against(
        &self,
        mistake: &Mistake,
        shape: Shape,
        random: &mut Random,
    ) -> Result<Vec<Board>> {
        for _ in 0..ATTEMPTS {
            let case = self.generator().case(&mistake.kind, shape, random);
            if mistake.is_defeated_by(self, &case[0])? {
                return Ok(case);
            }
        }
        let usual = describe(self.generator().shape(&mistake.kind, None, None)?);
        Err(say!(NOTHING_DEFEATS, shape = describe(shape), name = mistake.kind.name, usual).into())
    }
}
