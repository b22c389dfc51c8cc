//! The models, on grids whose wrong answers are well known.

use std::collections::HashSet;

use super::models::Prediction::{self, NeverEnds, NoAnswer, Right};
use super::models::orders::{ORDERS, order};
use super::models::search::Search;
use super::models::walk::Walker;
use super::*;
use crate::PROBLEMS;
use crate::board::Alphabet;
use crate::generate::Random;

/// What each way to write a mistake does on a sketched board.
fn predictions(problem: &str, name: &str, sketch: &str) -> Vec<Prediction> {
    let problem = Problem::find(problem).unwrap();
    let board =
        Board::sketch(sketch, if problem.format.alphabet == Alphabet::Arrows { "RDLU" } else { "01" });
    let mistake = of(problem).into_iter().find(|mistake| mistake.kind.name == name).unwrap();
    mistake.must_defeat.iter().map(|model| model.predict(&board).unwrap()).collect()
}

#[test]
fn every_order_of_the_neighbours_is_tried() {
    assert_eq!((0..ORDERS).map(order).collect::<HashSet<_>>().len(), 24);
}

#[test]
fn the_models_fail_on_the_well_known_grids() {
    let prints = Prediction::number;
    assert_eq!(predictions("17090", "unguarded", "RD/UL"), [NeverEnds]);
    assert_eq!(predictions("17090", "unguarded", "RD/RL/DD"), [NeverEnds]);
    assert_eq!(predictions("17090", "unguarded", "RD/LL"), [Right]);
    assert!(!predictions("17090", "shared-visited", "RDU/URU/DRL").contains(&prints(7)));
    assert_eq!(predictions("16724", "shared-visited", "RLL"), [prints(2), prints(2)]);
    assert_eq!(predictions("1261", "right-down", "00/10/00/01/00"), [prints(1)]);
    assert_eq!(predictions("1261", "right-down", "011/111/110"), [prints(3)]);
    assert!(!predictions("1261", "plain-queue", "01000/00010").contains(&prints(0)));
    assert_eq!(predictions("1261", "swapped-size", "010/010"), [prints(0)]);
    assert_eq!(predictions("1261", "first-touch", "0"), [NoAnswer]);
    assert_eq!(predictions("1261", "first-touch", "01/10"), [prints(1)]);

    let by_order = predictions("1368", "mark-on-push", "LR/RR");
    assert_eq!(by_order[..ORDERS].iter().filter(|&answer| *answer == prints(2)).count(), 12);
}

#[test]
fn with_nothing_changed_the_search_and_the_walker_are_right() {
    let mut random = Random::new(5);
    for problem in PROBLEMS {
        let question = problem.question;
        let model =
            if question.is_search() { Search::of(problem).model() } else { Walker::of(problem).model() };
        for _ in 0..100 {
            let board = problem.generator().any_board(7, &mut random);
            let expected = question.gist(&question.answer(&board).unwrap()).to_vec();
            assert_eq!(model.predict(&board).unwrap(), Prediction::Prints(expected), "{board:?}");
        }
    }
}

#[test]
fn the_input_against_a_missing_direction_needs_every_one() {
    for problem in PROBLEMS.into_iter().filter(|problem| problem.question.is_search()) {
        let board =
            problem.format.read(&problem.generate("missing-direction", (None, None), 1).unwrap()).unwrap();
        let expected = problem.question.answer(&board[0]).unwrap();
        for symptom in slips::missing_direction(problem).symptoms {
            let Symptom::Behaves { model, hint } = symptom else { panic!("each has a model") };
            assert!(model.predict(&board[0]).unwrap().is_wrong(&expected), "{} {hint:?}", problem.name);
        }
    }
}
