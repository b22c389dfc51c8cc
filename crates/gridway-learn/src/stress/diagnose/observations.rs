//! What can be said of a failure that fits no known mistake.

use std::collections::HashSet;

use gridway_core::Shape;

use super::evidence::{Evidence, SMALL_SIDE};
use super::strain::{control, is_winding};
use crate::board::{Board, total_cells};
use crate::error::Result;
use crate::generate::{Random, patterns};
use crate::judge::{Answer, Question};
use crate::messages::{self, Phrase, Text};
use crate::say;
use crate::stress::tester::{Trial, Verdict};

/// A pattern is reported only if luck would give it less often than this.
const LUCK: f64 = 0.02;
/// The shapes that the survey has too few of.
const SHAPES: [(usize, usize); 12] =
    [(1, 1), (1, 2), (1, 6), (1, 9), (2, 1), (6, 1), (9, 1), (2, 2), (4, 4), (5, 5), (7, 7), (8, 8)];

pub async fn of(evidence: &Evidence<'_>) -> Result<Vec<Phrase>> {
    let mut trials = evidence.survey.clone();
    if trials.iter().all(|trial| !trial.run.ending.was_stopped()) {
        let generator = evidence.problem.generator();
        let mut random = Random::new(0);
        let shapes = SHAPES.into_iter().flat_map(|shape| [generator.limits.fit(shape.into()); 2]);
        let boards = shapes.map(|shape| generator.board(patterns::noise, shape, &mut random));
        let mut seen = HashSet::new();
        trials.extend(
            evidence.tester.probes(boards.filter(|board| seen.insert(board.clone()))).collect().await?,
        );
    }
    let mut seen = vec![where_it_fails(evidence, &trials).await?];
    trials.push(evidence.shrunk.clone());
    seen.extend(how_it_fails(evidence.problem.question, &trials));
    Ok(seen)
}

async fn where_it_fails(evidence: &Evidence<'_>, trials: &[Trial]) -> Result<Phrase> {
    let question = evidence.problem.question;
    let shrunk = evidence.shrunk;
    let (tried, failed) = (trials.len(), trials.iter().filter(|trial| !trial.passed()).count());
    let only = |when: Text| Ok(say!(SEEN_ONLY, when));
    if failed == tried {
        return Ok(say!(SEEN_ALWAYS, tried));
    } else if failed == 0 && shrunk.case.len() > 1 {
        return only(messages::ON_SEVERAL);
    } else if failed == 0 && total_cells(&shrunk.case) > SMALL_SIDE * SMALL_SIDE {
        let needs_long_path = !question.is_search()
            && is_winding(evidence.found)
            && control(evidence, evidence.found.board().shape).await?.is_some();
        return only(if needs_long_path { messages::ON_LONG_PATHS } else { messages::ON_LARGE });
    }

    let has_loop = |board: &Board| {
        !question.is_search() && Question::Loops.answer(board).is_ok_and(|loops| loops != [0])
    };
    let conditions = |trial: &Trial| {
        let Shape { rows, cols } = trial.board().shape;
        [
            (messages::ON_ONE_CELL, rows == 1 && cols == 1),
            (messages::ON_ONE_ROW, rows == 1),
            (messages::ON_ONE_COLUMN, cols == 1),
            (messages::ON_ONE_LINE, rows == 1 || cols == 1),
            (messages::ON_TALL, rows > cols),
            (messages::ON_WIDE, rows < cols),
            (messages::ON_OBLONG, rows != cols),
            (messages::ON_LOOPS, has_loop(trial.board())),
            (messages::ON_ZERO, trial.expected[0] == [0]),
        ]
    };
    let met: Vec<_> = trials.iter().map(conditions).collect();
    for (index, (when, holds_for_failure)) in conditions(shrunk).into_iter().enumerate() {
        let meeting = met.iter().filter(|conditions| conditions[index].1).count();
        let covers = trials.iter().zip(&met).all(|(trial, conditions)| trial.passed() || conditions[index].1);
        // The chance that so many failures, and the one that was found, all fall among those boards.
        let chance = || {
            (0..=failed)
                .map(|before| (meeting + 1 - before) as f64 / (tried + 1 - before) as f64)
                .product::<f64>()
        };
        if holds_for_failure && covers && failed > 0 && chance() < LUCK {
            return only(when);
        }
    }
    Ok(if failed == 0 { say!(SEEN_RARELY, tried) } else { say!(SEEN_SOMETIMES, failed, tried) })
}

fn how_it_fails(question: Question, trials: &[Trial]) -> Vec<Phrase> {
    let is_answer = |trial: &&Trial| trial.verdict == Verdict::WrongAnswer && trial.case.len() == 1;
    let wrong: Option<Vec<(&Trial, Answer)>> =
        trials.iter().filter(is_answer).map(|trial| Some((trial, trial.printed()?))).collect();
    let Some(wrong) = wrong.filter(|wrong| wrong.len() >= 3) else { return Vec::new() };
    let always =
        |holds: &dyn Fn(&Trial, &[i64]) -> bool| wrong.iter().all(|(trial, printed)| holds(trial, printed));
    // Of the grids with more than one cell, since a search need not move on the other.
    let all_print = |answer: &dyn Fn(Shape) -> i64| {
        let mut trials = trials.iter().filter(|trial| trial.board().codes.len() > 1);
        trials.all(|trial| trial.printed() == Some(vec![answer(trial.board().shape)]))
    };
    let first = &wrong[0].1;

    if matches!(question, Question::FewestWalls { extra: 0 })
        && (all_print(&|_| 0) || all_print(&|shape| (shape.rows + shape.cols - 2) as i64))
    {
        vec![say!(SEEN_BLIND)]
    } else if always(&|_, printed| printed == first) {
        let output = Phrase::join(first, ' ');
        let same = if first.is_empty() { say!(SEEN_SILENT) } else { say!(SEEN_SAME, output) };
        let is_placeholder = first.first().is_none_or(|number| !(0..100).contains(number));
        std::iter::once(same)
            .chain((question.is_search() && is_placeholder).then(|| say!(SEEN_NO_GOAL)))
            .collect()
    } else if question == Question::Escaping
        && always(&|trial, printed| printed == [trial.board().codes.len() as i64 - trial.expected[0][0]])
    {
        vec![say!(SEEN_OTHERS_COUNTED)]
    } else if always(&|trial, printed| {
        printed.len() >= 2
            && question.accepts(
                trial.board(),
                &trial.expected[0],
                &[&[printed[1], printed[0]], &printed[2..]].concat(),
            )
    }) {
        vec![say!(SEEN_ORDER)]
    } else if question == Question::LastCell {
        Vec::new()
    } else if always(&|trial, printed| question.gist(printed) < question.gist(&trial.expected[0])) {
        vec![say!(SEEN_TOO_LOW)]
    } else if always(&|trial, printed| question.gist(printed) > question.gist(&trial.expected[0])) {
        vec![say!(SEEN_TOO_HIGH)]
    } else {
        Vec::new()
    }
}
