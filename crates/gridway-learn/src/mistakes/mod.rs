//! Mistakes that learners make: for each, how it shows from outside, a hint, and an input that defeats it.

mod approaches;
pub mod models;
mod slips;
#[cfg(test)]
mod tests;

use crate::board::Board;
use crate::error::Result;
use crate::generate::CaseKind;
use crate::judge::Format;
use crate::messages::Phrase;
use crate::problems::Problem;
use models::Model;

/// One mistake, as it shows in one problem.
pub struct Mistake {
    /// The input that defeats it, which also gives the mistake its name.
    pub kind: CaseKind,
    /// Any one of these gives it away.
    pub symptoms: Vec<Symptom>,
    /// The models that a generated input is checked to defeat.
    pub must_defeat: Vec<Model>,
    /// Whether it is a search that finds no way round, and is right where none is needed.
    pub misses_detours: bool,
}

/// How a mistake shows from outside the program. Those with no hint here get one that tells what was measured.
pub enum Symptom {
    PrintsNothing,
    /// It prints the right answer among other text.
    PrintsMore,
    /// Each of its answers is off by the same 1.
    OffByOne,
    /// It is right on each grid alone.
    NeedsOneGrid,
    /// It is right once the input is written in the way that it reads it.
    Misreads {
        format: Format,
        separator: &'static str,
        hint: Phrase,
    },
    /// On small inputs, the program does what the model does.
    Behaves {
        model: Model,
        hint: Phrase,
    },
    /// It never ends, unless the grid has no loop, which the judge never gives.
    NeedsNoLoop,
    /// It is slow where paths are long, whichever way they run.
    SlowOnLongPaths,
    /// It runs out of stack on large grids alone.
    OverflowsStack,
    /// Past some answer, it always prints the same.
    StaysAtAnswer,
    /// Past the greatest value of some type, its answers wrap round.
    WrapsAtAnswer,
    /// It fails once a row, taken as a number, no longer fits a type.
    OverflowsOnRow,
    /// It fails past some side, number of cells or length of path.
    FailsPastSize,
}

/// The mistakes that can occur in a problem. Of two whose symptoms have one rank, the first is the plainer account.
pub fn of(problem: &Problem) -> Vec<Mistake> {
    let all = [
        slips::no_output,
        slips::extra_output,
        slips::off_by_one,
        slips::no_reset,
        approaches::swapped_size,
        approaches::unguarded,
        approaches::shared_visited,
        approaches::right_down,
        approaches::plain_queue,
        approaches::first_touch,
        approaches::mark_on_push,
        slips::inverted_walls,
        slips::missing_direction,
        slips::wrong_direction,
        slips::bounds,
        approaches::afresh,
        approaches::recursion,
        slips::small_infinity,
        slips::overflow,
        slips::digits_as_number,
        slips::size_limit,
    ];
    all.into_iter().map(|mistake| mistake(problem)).filter(|mistake| !mistake.symptoms.is_empty()).collect()
}

impl Symptom {
    /// Where a program has several, the one of the lowest rank explains the others.
    pub fn rank(&self) -> u8 {
        match self {
            Self::PrintsNothing | Self::PrintsMore | Self::OffByOne | Self::NeedsOneGrid => 0,
            Self::Misreads { .. } => 1,
            Self::Behaves { .. } => 2,
            Self::NeedsNoLoop | Self::SlowOnLongPaths | Self::OverflowsStack => 3,
            Self::StaysAtAnswer | Self::WrapsAtAnswer => 4,
            Self::OverflowsOnRow | Self::FailsPastSize => 5,
        }
    }
}

impl Mistake {
    /// With no symptoms, it cannot occur in the problem.
    fn new(kind: CaseKind, symptoms: impl IntoIterator<Item = Symptom>) -> Self {
        Self {
            kind,
            symptoms: symptoms.into_iter().collect(),
            must_defeat: Vec::new(),
            misses_detours: false,
        }
    }

    /// A wrong approach, with a model for each way to write it.
    fn modelled(kind: CaseKind, models: impl IntoIterator<Item = Model>, hint: &Phrase) -> Self {
        let must_defeat: Vec<Model> = models.into_iter().collect();
        let symptom = |model: &Model| Symptom::Behaves { model: model.clone(), hint: hint.clone() };
        Self { kind, symptoms: must_defeat.iter().map(symptom).collect(), must_defeat, misses_detours: false }
    }

    pub fn is_defeated_by(&self, problem: &Problem, board: &Board) -> Result<bool> {
        if self.must_defeat.is_empty() {
            return Ok(true);
        }
        let expected = problem.question.answer(board)?;
        for model in &self.must_defeat {
            if !model.predict(board)?.is_wrong(problem.question.gist(&expected)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
