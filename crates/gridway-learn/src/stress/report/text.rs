//! A report as text for a terminal.

use super::paragraphs::{Paragraph, Role, Venue, lines};
use super::{Failure, Outcome, Report, Sequel};
use crate::board::Board;
use crate::explain::MOST_SIDE;
use crate::messages::{Locale, Phrase, Value, wrap_for_terminal};
use crate::say;

impl Report {
    /// The report that a learner reads.
    pub fn text(&self, locale: Locale, sequel: &Sequel) -> String {
        let mut paragraphs: Vec<Phrase> = self.paragraphs(Venue::Terminal).into_iter().map(set).collect();
        if let Outcome::Failed(failure) = &self.outcome {
            paragraphs.extend(next_steps(failure, sequel));
        }
        Phrase::join(&paragraphs, "\n\n").get(locale).to_owned() + "\n"
    }
}

fn set(Paragraph { role, title, body }: Paragraph) -> Phrase {
    let wrapped = |body: Phrase| Phrase::from_fn(|locale| wrap_for_terminal(body.get(locale)));
    lines(title.into_iter().chain(if role == Role::Advice { body.map(wrapped) } else { body }))
}

fn next_steps(failure: &Failure, sequel: &Sequel) -> Vec<Phrase> {
    let is_small = |board: &Board| board.shape.rows.max(board.shape.cols) <= MOST_SIDE;
    let saved = sequel.saved.as_ref().map(|[input, output]| say!(SAVED, input, output));
    let explained = match &sequel.explained {
        Some(file) => Some(say!(EXPLAINED, file)),
        None => failure.trial.case.iter().all(is_small).then(|| say!(TO_EXPLAIN)),
    };
    saved.into_iter().chain(explained).chain([lines([say!(REPEAT), sequel.repeat.phrase()])]).collect()
}
