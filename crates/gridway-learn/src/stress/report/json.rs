//! A report as one JSON object.

use serde_json::{Value, json};

use super::{Failure, Outcome, Report, Sequel};
use crate::messages::{self, Locale};
use crate::problems::write_answers;
use crate::stress::crash::Crash;
use crate::stress::diagnose::Diagnosis;
use crate::stress::runner::Run;

/// The most characters of the program's output.
const OUTPUT_CHARACTERS: usize = 1 << 18;
/// The most characters of its standard error.
const ERROR_CHARACTERS: usize = 4096;

impl Report {
    /// The object that `--json` prints.
    pub fn json(&self, locale: Locale, sequel: &Sequel) -> Value {
        let usage = self.usage();
        let quota = self.problem.quota(self.language);
        let mut object = json!({
            "verdict": self.verdict().code(),
            "cases": self.cases,
            "seed": self.seed,
            "time_limit": self.time_limit.as_secs_f64(),
            "seconds": usage.time.as_millis() as f64 / 1000.0,
            "peak_mb": (usage.megabytes() * 10.0).round() / 10.0,
            "judge_seconds": quota.map(|quota| quota.time.as_secs_f64()),
            "judge_mb": quota.and_then(|quota| quota.megabytes),
        });
        let details = match &self.outcome {
            Outcome::Passed => return object,
            Outcome::DidNotCompile(words) => {
                json!({"hints": [], "mistakes": [], "reason": messages::COMPILE_ERROR.get(locale), "stderr": words})
            }
            Outcome::Failed(failure) => self.details(failure, locale),
        };
        let files = [
            ("saved", sequel.saved.as_ref().map(|[input, _]| input)),
            ("explained", sequel.explained.as_ref()),
        ];
        for (key, value) in details.as_object().into_iter().flatten() {
            object[key] = value.clone();
        }
        object["repeat"] = sequel.repeat.as_str().into();
        for (key, file) in files.into_iter().filter_map(|(key, file)| Some((key, file?))) {
            object[key] = file.as_str().into();
        }
        object
    }

    fn details(&self, Failure { trial, diagnosis, minimal, .. }: &Failure, locale: Locale) -> Value {
        let crash = Crash::of(&trial.run);
        let (mistakes, hints, mut seen) = match diagnosis {
            Diagnosis::Named { name, hint } => (vec![*name], vec![hint.get(locale)], Vec::new()),
            Diagnosis::Seen(seen) => (Vec::new(), Vec::new(), seen.iter().map(|it| it.get(locale)).collect()),
        };
        let advice = crash.and_then(|crash| crash.advice(self.language)).filter(|_| mistakes.is_empty());
        seen.splice(..0, advice.map(|advice| advice.get(locale)));
        json!({
            "input": self.problem.format.write(&trial.case),
            "expected": write_answers(&trial.expected),
            "actual": trial.run.output.chars().take(OUTPUT_CHARACTERS).collect::<String>(),
            "hints": hints,
            "mistakes": mistakes,
            "observations": seen,
            "minimal": minimal,
            "reason": self.reason(trial).get(locale),
            "error": crash.and_then(|crash| crash.line()),
            "stderr": telling_errors(&trial.run),
        })
    }
}

/// The end of standard error, or as much from the line that names the error if that lies further back.
fn telling_errors(run: &Run) -> String {
    let end = run.errors.char_indices().nth_back(ERROR_CHARACTERS - 1).map_or(0, |(index, _)| index);
    let naming = Crash::of(run).and_then(|crash| crash.split()).map_or(end, |(before, _)| before.len());
    run.errors[end.min(naming)..].chars().take(ERROR_CHARACTERS).collect()
}
