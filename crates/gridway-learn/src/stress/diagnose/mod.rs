//! Names a mistake by experiment. No hint is better than a wrong one, so each must pass two tests: the
//! program fails where the mistake would, and it is right where the mistake would do no harm.

mod evidence;
mod likeness;
mod observations;
mod output;
mod reading;
mod strain;
mod thresholds;

pub use output::is_hidden;

use super::runner::Ending;
use super::tester::{Tester, Trial};
use crate::error::Result;
use crate::language::Language;
use crate::messages::Phrase;
use crate::mistakes::Symptom;
use crate::say;
use evidence::Evidence;

/// What further runs make of a failure.
#[derive(Debug)]
pub enum Diagnosis {
    Named {
        name: &'static str,
        hint: Phrase,
    },
    /// No known mistake fits, but this much was seen.
    Seen(Vec<Phrase>),
}

/// Explains a failure, as it was `found` and as it was `shrunk`.
pub async fn diagnose(tester: &Tester<'_>, found: &Trial, shrunk: &Trial) -> Result<Diagnosis> {
    // No known mistake makes a program wait, and each further run would take long.
    if shrunk.run.ending == Ending::Idle {
        return Ok(Diagnosis::Seen(vec![say!(SEEN_IDLE)]));
    }
    let evidence = Evidence::gather(tester, found, shrunk).await?;
    if reads_another_file(&evidence) {
        return Ok(Diagnosis::Seen(vec![say!(SEEN_FREOPEN)]));
    }
    let mistakes = evidence.mistakes.iter();
    let mut symptoms: Vec<_> =
        mistakes.flat_map(|it| it.symptoms.iter().map(|symptom| (it.kind.name, symptom))).collect();
    symptoms.sort_by_key(|(_, symptom)| symptom.rank());
    for (name, symptom) in symptoms {
        if let Some(hint) = confirm(&evidence, symptom).await? {
            return Ok(Diagnosis::Named { name, hint });
        }
    }
    observations::of(&evidence).await.map(Diagnosis::Seen)
}

/// The hint, if the program has this symptom.
async fn confirm(evidence: &Evidence<'_>, symptom: &Symptom) -> Result<Option<Phrase>> {
    match symptom {
        Symptom::Behaves { model, hint } => {
            Ok(likeness::behaves_like(evidence, model, hint).await?.then(|| hint.clone()))
        }
        Symptom::Misreads { format, separator, hint } => {
            Ok(reading::is_cured_by(evidence, format, separator).await?.then(|| hint.clone()))
        }
        Symptom::PrintsNothing => Ok(output::prints_nothing(evidence)),
        Symptom::PrintsMore => Ok(output::prints_more(evidence)),
        Symptom::OffByOne => Ok(output::is_off_by_one(evidence)),
        Symptom::NeedsOneGrid => reading::needs_one_grid(evidence).await,
        Symptom::NeedsNoLoop => strain::needs_no_loop(evidence).await,
        Symptom::SlowOnLongPaths => strain::is_slow_on_long_paths(evidence).await,
        Symptom::OverflowsStack => strain::overflows_stack(evidence).await,
        Symptom::StaysAtAnswer => thresholds::stays_at_answer(evidence).await,
        Symptom::WrapsAtAnswer => thresholds::wraps_at_answer(evidence).await,
        Symptom::OverflowsOnRow => thresholds::overflows_on_row(evidence).await,
        Symptom::FailsPastSize => thresholds::fails_past_size(evidence).await,
    }
}

/// `freopen` fails in silence, after which a program does the same whatever its input. Only its source says why.
fn reads_another_file(evidence: &Evidence) -> bool {
    let options = evidence.tester.options;
    if !matches!(options.language, Some(Language::C | Language::Cpp)) {
        return false;
    }
    let code = Language::C.code_only(&options.source);
    code.contains("freopen")
        && !code.contains("#if")
        && evidence.survey.iter().all(|trial| trial.run.output == evidence.shrunk.run.output)
}
