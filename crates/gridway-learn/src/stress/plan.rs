//! Which cases are tried, and in what order: the samples, then small ones, then the largest.

use super::options::Options;
use crate::board::Board;
use crate::error::Result;
use crate::generate::patterns::{self, Pattern};
use crate::generate::{CaseKind, Random, Size};
use crate::judge::Question;
use crate::messages::{self, Text};
use crate::mistakes;
use crate::problems::Problem;

/// Where a case comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Given,
    Samples,
    Small,
    Large,
}

impl Stage {
    pub fn name(self) -> Text {
        match self {
            Self::Given => messages::STAGE_GIVEN,
            Self::Samples => messages::STAGE_SAMPLES,
            Self::Small => messages::STAGE_SMALL,
            Self::Large => messages::STAGE_LARGE,
        }
    }
}

/// Every case, each made only when its turn comes.
pub fn cases(
    problem: &'static Problem,
    options: &Options,
) -> Result<impl Iterator<Item = (Stage, Vec<Board>)> + use<>> {
    let samples = problem.samples.iter().map(|sample| problem.format.read(sample));
    let samples = samples.collect::<Result<Vec<_>>>()?.into_iter().map(|case| (Stage::Samples, case));
    let small = small_cases(problem, options)?.map(|case| (Stage::Small, case));
    let large = large_cases(problem, options)?.map(|case| (Stage::Large, case));
    let given = options.given.clone().map(|given| (Stage::Given, given.0));
    Ok(given.into_iter().chain(samples).chain(small).chain(large))
}

/// The smallest size and cases against known mistakes, then varied cases that grow.
pub fn small_cases(
    problem: &'static Problem,
    options: &Options,
) -> Result<impl Iterator<Item = Vec<Board>> + use<>> {
    let generator = problem.generator();
    let mut random = Random::new(options.seed);
    let mut aimed =
        vec![vec![generator.board(patterns::noise, problem.limits.fit((1, 1).into()), &mut random)]];
    for mistake in mistakes::of(problem).iter().filter(|mistake| !mistake.must_defeat.is_empty()) {
        let shape = generator.shape(&mistake.kind, None, None)?;
        aimed.push(problem.case_against(mistake, shape, &mut random)?);
    }
    // Few random grids need a move up.
    aimed.push(vec![generator.board(patterns::hooks, (7, 7).into(), &mut random)]);

    let count = options.cases;
    let varied = (0..count).map(move |index| {
        let side = [3, 4, 4, 5, 5, 5, 6, 8, 12, 30][index / count.div_ceil(10)];
        let boards = random.between(1, generator.limits.boards.min(3));
        (0..boards).map(|_| generator.any_board(side, &mut random)).collect()
    });
    Ok(aimed.into_iter().chain(varied))
}

fn large_cases(
    problem: &'static Problem,
    options: &Options,
) -> Result<impl Iterator<Item = Vec<Board>> + use<>> {
    let generator = problem.generator();
    let is_large = |kind: &&CaseKind| !matches!(kind.size, Size::Usually(..) | Size::Smallest);
    let mut kinds: Vec<CaseKind> = generator.kinds().filter(is_large).copied().collect();
    // Long paths that a program meets in another order than that of `longest-path`; and the most turns.
    let mut more: Vec<Pattern> = vec![patterns::column_snake, patterns::backward_snake];
    more.extend((problem.question == Question::FewestTurns).then_some(patterns::dearest as Pattern));
    kinds.extend(
        more.into_iter().map(|pattern| CaseKind::new("", messages::KIND_LARGEST, Size::Largest, pattern)),
    );

    let shapes = kinds.iter().map(|kind| generator.shape(kind, None, None)).collect::<Result<Vec<_>>>()?;
    let mut random = Random::new(options.seed);
    Ok(kinds.into_iter().zip(shapes).map(move |(kind, shape)| generator.case(&kind, shape, &mut random)))
}
