//! Mistakes that learners make: for each, a model of what it does, an input that defeats it, and a hint.

pub mod arrows;
mod model;
mod orders;
pub mod walls;

pub use model::{Model, Prediction};
use orders::ORDERS;

use crate::generate::{CaseKind, Size, patterns};
use crate::messages::{self, Text};

#[derive(Debug)]
pub struct Mistake {
    /// The input that defeats it, which also gives the mistake its name.
    pub kind: CaseKind,
    pub hint: Text,
    pub symptom: Symptom,
}

/// How a mistake shows from outside the program.
#[derive(Debug)]
pub enum Symptom {
    /// On small inputs, the program does what the model does.
    Behaves(Model),
    /// The program is right once the size line is swapped. What it does otherwise depends on how it
    /// reads; the model reads a cell at a time.
    SwapsSize(Model),
    /// It runs out of time where the paths are long, and only there.
    SlowOnLongPaths,
    /// It crashes where a path is long, and only there.
    CrashesOnLongPaths,
}

impl Mistake {
    pub fn model(&self) -> Option<&Model> {
        match &self.symptom {
            Symptom::Behaves(model) | Symptom::SwapsSize(model) => Some(model),
            Symptom::SlowOnLongPaths | Symptom::CrashesOnLongPaths => None,
        }
    }
}

pub const UNGUARDED: Mistake = Mistake {
    kind: CaseKind::new(
        "unguarded",
        "defeats a walk with no guard against loops",
        Size::Usually(3, 3),
        patterns::noise,
    ),
    hint: messages::HINT_UNGUARDED,
    symptom: Symptom::Behaves(Model { variants: 1, predict: arrows::predict_unguarded }),
};

pub const UNGUARDED_FROM_CORNER: Mistake = Mistake {
    symptom: Symptom::Behaves(Model { variants: 1, predict: arrows::predict_unguarded_from_corner }),
    ..UNGUARDED
};

pub const AFRESH: Mistake = Mistake {
    kind: CaseKind::new("afresh", "defeats walking every path afresh", Size::UsuallyLargest, patterns::snake),
    hint: messages::HINT_AFRESH,
    symptom: Symptom::SlowOnLongPaths,
};

pub const SHARED_VISITED: Mistake = Mistake {
    kind: CaseKind::new(
        "shared-visited",
        "defeats one visited mark for all walks",
        Size::Usually(3, 3),
        patterns::noise,
    ),
    hint: messages::HINT_SHARED_VISITED,
    symptom: Symptom::Behaves(Model {
        variants: arrows::SHARED_VARIANTS,
        predict: arrows::predict_shared_visited,
    }),
};

pub const RECURSION: Mistake = Mistake {
    kind: CaseKind::new(
        "recursion",
        "defeats recursion on a small stack",
        Size::UsuallyLargest,
        patterns::snake,
    ),
    hint: messages::HINT_RECURSION,
    symptom: Symptom::CrashesOnLongPaths,
};

pub const MARK_ON_PUSH: Mistake = Mistake {
    kind: CaseKind::new(
        "mark-on-push",
        "defeats marking a cell as it is pushed",
        Size::Usually(3, 2),
        patterns::either_snake,
    ),
    hint: messages::HINT_MARK_ON_PUSH,
    symptom: Symptom::Behaves(Model {
        variants: arrows::PUSH_VARIANTS,
        predict: arrows::predict_mark_on_push,
    }),
};

pub const SWAPPED_SIZE: Mistake = Mistake {
    kind: CaseKind::new(
        "swapped-size",
        "defeats reading the size as `rows cols`",
        Size::Usually(2, 3),
        patterns::noise,
    ),
    hint: messages::HINT_SWAPPED_SIZE,
    symptom: Symptom::SwapsSize(Model { variants: 1, predict: walls::predict_swapped_size }),
};

pub const RIGHT_DOWN: Mistake = Mistake {
    kind: CaseKind::new(
        "right-down",
        "defeats moving only right and down",
        Size::Usually(5, 2),
        patterns::either_snake,
    ),
    hint: messages::HINT_RIGHT_DOWN,
    symptom: Symptom::Behaves(Model { variants: 1, predict: walls::predict_right_down }),
};

pub const PLAIN_QUEUE: Mistake = Mistake {
    kind: CaseKind::new(
        "plain-queue",
        "defeats a plain queue with cells marked on push",
        Size::Usually(5, 2),
        patterns::either_snake,
    ),
    hint: messages::HINT_PLAIN_QUEUE,
    symptom: Symptom::Behaves(Model { variants: ORDERS, predict: walls::predict_plain_queue::<0> }),
};

pub const PLAIN_QUEUE_PLUS_ONE: Mistake = Mistake {
    symptom: Symptom::Behaves(Model { variants: ORDERS, predict: walls::predict_plain_queue::<1> }),
    ..PLAIN_QUEUE
};

pub const FIRST_TOUCH: Mistake = Mistake {
    kind: CaseKind::new(
        "first-touch",
        "defeats answering on first touching the goal",
        Size::Smallest,
        patterns::direct,
    ),
    hint: messages::HINT_FIRST_TOUCH,
    symptom: Symptom::Behaves(Model { variants: 1, predict: walls::predict_first_touch }),
};

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::orders::order;
    use super::*;
    use crate::board::Board;

    fn predictions(mistake: &Mistake, board: &Board) -> Vec<Prediction> {
        let model = mistake.model().unwrap();
        (0..model.variants).map(|variant| (model.predict)(board, variant).unwrap()).collect()
    }

    #[test]
    fn every_order_of_the_neighbours_is_tried() {
        assert_eq!((0..ORDERS).map(order).collect::<HashSet<_>>().len(), 24);
    }

    #[test]
    fn the_models_fail_on_the_well_known_grids() {
        use Prediction::*;
        let arrows = |text| Board::sketch(text, "RDLU");
        let walls = |text| Board::sketch(text, "01");
        assert_eq!(predictions(&UNGUARDED, &arrows("RD/UL")), [NeverEnds]);
        assert_eq!(predictions(&UNGUARDED, &arrows("RD/RL/DD")), [NeverEnds]);
        assert_eq!(predictions(&UNGUARDED, &arrows("RD/LL")), [Prints(4)]);
        assert!(!predictions(&SHARED_VISITED, &arrows("RDU/URU/DRL")).contains(&Prints(7)));
        assert_eq!(predictions(&RIGHT_DOWN, &walls("00/10/00/01/00")), [Prints(1)]);
        assert_eq!(predictions(&RIGHT_DOWN, &walls("011/111/110")), [Prints(3)]);
        assert!(!predictions(&PLAIN_QUEUE, &walls("01000/00010")).contains(&Prints(0)));
        assert_eq!(predictions(&SWAPPED_SIZE, &walls("010/010")), [Prints(0)]);
        assert_eq!(predictions(&FIRST_TOUCH, &walls("0")), [NoAnswer]);
        assert_eq!(predictions(&FIRST_TOUCH, &walls("01/10")), [Prints(1)]);

        let by_order = predictions(&MARK_ON_PUSH, &arrows("LR/RR"));
        assert_eq!(by_order[..ORDERS].iter().filter(|&&answer| answer == Prints(2)).count(), 12);
    }

    #[test]
    fn the_largest_snake_is_quadratic_and_deep() {
        let mut random = crate::generate::Random::new(0);
        let snake = patterns::snake(crate::board::Alphabet::Arrows, (500, 500).into(), &mut random);
        let strain = arrows::strain(&[snake]).unwrap();
        assert_eq!((strain.moves, strain.depth), (31_250_125_000, 250_000));
    }
}
