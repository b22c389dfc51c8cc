//! Mistakes that go away when the same grids are given in another way.

use super::evidence::Evidence;
use crate::board::Board;
use crate::error::Result;
use crate::judge::Format;
use crate::messages::Phrase;
use crate::say;
use crate::stress::runner::Ending;
use crate::stress::tester::{Task, Trial, all};

/// How many small boards the change must cure.
const CURES: usize = 3;

/// Whether writing the input in this way cures the failure, and others like it, and breaks nothing.
pub fn is_cured_by(evidence: &Evidence, format: &Format, separator: &str) -> Result<bool> {
    let tester = evidence.tester;
    let rewritten =
        |case: Vec<Board>| Task { input: format.write_parted(&case, separator), ..tester.probe(case) };
    if evidence.is_right_when_small() || !tester.trial(rewritten(evidence.shrunk.case.clone()))?.passed() {
        return Ok(false);
    }
    // The failures come first, since they are the likeliest to end the matter.
    let mut before: Vec<&Trial> = evidence.survey.iter().collect();
    before.sort_by_key(|trial| trial.passed());
    let mut cures = 0;
    for (before, after) in
        before.iter().zip(tester.trials(before.iter().map(|trial| rewritten(trial.case.clone()))))
    {
        if after?.passed() {
            cures += usize::from(!before.passed());
        } else if evidence.needs_no_detour(before.board())? {
            return Ok(false);
        }
    }
    Ok(cures >= CURES)
}

pub fn needs_one_grid(evidence: &Evidence) -> Result<Option<Phrase>> {
    let shrunk = evidence.shrunk;
    // A program that answers only the first grid, or runs its answers together, has another mistake.
    let answers_each = shrunk.run.output.split_ascii_whitespace().count() == shrunk.expected.concat().len();
    let fits = (2..=8).contains(&shrunk.case.len())
        && (answers_each || shrunk.run.ending != Ending::Success)
        && evidence.is_right_when_small()
        && all(evidence.tester.probes(shrunk.case.clone()), Trial::passed)?;
    Ok(fits.then(|| say!(HINT_NO_RESET)))
}
