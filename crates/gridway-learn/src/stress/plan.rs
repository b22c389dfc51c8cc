//! Which cases are tried, and in what order: the samples, then small ones, then the largest.

use gridway_core::Result;

use super::options::Options;
use crate::board::Board;
use crate::generate::{CaseKind, Random, Size, patterns};
use crate::messages::{self, Text};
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
        [messages::STAGE_GIVEN, messages::STAGE_SAMPLES, messages::STAGE_SMALL, messages::STAGE_LARGE]
            [self as usize]
    }
}

/// Long paths that a program meets in another order than that of `longest-path`.
static OTHER_SNAKES: [CaseKind; 2] = [
    CaseKind::new("", "", Size::Largest, patterns::column_snake),
    CaseKind::new("", "", Size::Largest, patterns::backward_snake),
];

/// Every case, each made only when its turn comes.
pub fn cases(
    problem: &'static Problem,
    options: &Options,
) -> Result<impl Iterator<Item = (Stage, Vec<Board>)> + use<>> {
    let samples = problem.samples.iter().map(|sample| problem.format.read(sample));
    let samples = samples.collect::<Result<Vec<_>>>()?.into_iter().map(|case| (Stage::Samples, case));
    let small = small_cases(problem, options)?.map(|case| (Stage::Small, case));

    let generator = problem.generator();
    let mut random = Random::new(options.seed);
    let large = generator.kinds().filter(|kind| !is_small(kind)).chain(&OTHER_SNAKES);
    let large =
        large.map(|kind| Ok((kind, generator.shape(kind, None, None)?))).collect::<Result<Vec<_>>>()?;
    let large =
        large.into_iter().map(move |(kind, shape)| (Stage::Large, generator.case(kind, shape, &mut random)));

    let given = options.given.clone().map(|given| (Stage::Given, given.0));
    Ok(given.into_iter().chain(samples).chain(small).chain(large))
}

/// The smallest size and a case against each known mistake, then varied cases that grow.
pub fn small_cases(
    problem: &'static Problem,
    options: &Options,
) -> Result<impl Iterator<Item = Vec<Board>> + use<>> {
    let generator = problem.generator();
    let mut random = Random::new(options.seed);
    let count = options.cases;
    let smallest = generator.kinds().filter(|kind| kind.size == Size::Smallest);
    let aimed =
        smallest.chain(problem.mistakes.iter().map(|mistake| &mistake.kind)).filter(|kind| is_small(kind));
    let aimed = aimed.map(|kind| problem.case(kind, generator.shape(kind, None, None)?, &mut random));
    let aimed: Vec<_> = aimed.collect::<Result<_>>()?;

    let varied = (0..count).map(move |index| {
        let side = [3, 4, 4, 5, 5, 5, 6, 8, 12, 30][index / count.div_ceil(10)];
        let boards = random.between(1, generator.limits.boards.min(3));
        (0..boards).map(|_| generator.any_board(side, &mut random)).collect()
    });
    Ok(aimed.into_iter().chain(varied))
}

fn is_small(kind: &CaseKind) -> bool {
    matches!(kind.size, Size::Usually(..) | Size::Smallest)
}
