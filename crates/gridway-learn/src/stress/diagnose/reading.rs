//! Mistakes that go away when the same grids are given in another way.

use super::evidence::Evidence;
use crate::board::Board;
use crate::error::Result;
use crate::judge::Format;
use crate::messages::Phrase;
use crate::say;
use crate::stress::runner::Ending;
use crate::stress::tester::{Task, Trial};

/// How many small boards the change must cure.
const CURES: usize = 3;

/// Whether writing the input in this way cures the failure, and others like it, and breaks nothing.
pub async fn is_cured_by(evidence: &Evidence<'_>, format: &Format, separator: &str) -> Result<bool> {
    let tester = evidence.tester;
    let rewritten =
        |case: Vec<Board>| Task { input: format.write_parted(&case, separator), ..tester.probe(case) };
    if evidence.is_right_when_small()
        || !tester.trial(rewritten(evidence.shrunk.case.clone())).await?.passed()
    {
        return Ok(false);
    }
    // The failures come first, since they are the likeliest to end the matter.
    let mut before: Vec<&Trial> = evidence.survey.iter().collect();
    before.sort_by_key(|trial| trial.passed());
    let mut cures = 0;
    let mut after = tester.trials(before.iter().map(|trial| rewritten(trial.case.clone())));
    for before in &before {
        if after.next().await?.is_some_and(|after| after.passed()) {
            cures += usize::from(!before.passed());
        } else if evidence.needs_no_detour(before.board())? {
            return Ok(false);
        }
    }
    Ok(cures >= CURES)
}

pub async fn needs_one_grid(evidence: &Evidence<'_>) -> Result<Option<Phrase>> {
    let shrunk = evidence.shrunk;
    // A program that answers only the first grid, or runs its answers together, has another mistake.
    let answers_each = shrunk.run.output.split_ascii_whitespace().count() == shrunk.expected.concat().len();
    let fits = (2..=8).contains(&shrunk.case.len())
        && (answers_each || shrunk.run.ending != Ending::Success)
        && evidence.is_right_when_small()
        && evidence.tester.probes(shrunk.case.clone()).all(Trial::passed).await?;
    Ok(fits.then(|| say!(HINT_NO_RESET)))
}
