//! Wrong ideas of how to solve a problem. Each function gives the mistake as it shows in one problem.

use super::models::orders::ORDERS;
use super::models::queues::{Flaw, Frontier, HEAP_TIES};
use super::models::search::Search;
use super::models::traps::{self, SharedVisited};
use super::models::{Model, Prediction};
use super::{Mistake, Symptom};
use crate::board::{Board, DOWN, RIGHT, direction};
use crate::generate::{CaseKind, Size, patterns};
use crate::judge::{Format, Header, Question};
use crate::problems::Problem;
use crate::{messages, say};

pub fn unguarded(problem: &Problem) -> Mistake {
    let kind = CaseKind::new("unguarded", messages::DEFEATS_UNGUARDED, Size::Usually(3, 3), patterns::noise);
    let question = problem.question;
    if question == Question::Loops {
        return Mistake::new(kind, [Symptom::NeedsNoLoop]);
    }
    let model = Model::new(move |board| {
        let loops = match question {
            Question::LastCell => question.answer(board)? == [-1],
            _ => Question::Loops.answer(board)? != [0],
        };
        Ok(if loops { Prediction::NeverEnds } else { Prediction::Right })
    });
    Mistake::modelled(kind, (!question.is_search()).then_some(model), &say!(HINT_UNGUARDED))
}

pub fn afresh(problem: &Problem) -> Mistake {
    let kind = CaseKind::new("afresh", messages::DEFEATS_AFRESH, Size::UsuallyLargest, patterns::snake);
    let has_many_walks =
        matches!(problem.question, Question::Escaping | Question::Loops | Question::LongestPath);
    Mistake::new(kind, has_many_walks.then_some(Symptom::SlowOnLongPaths))
}

pub fn recursion(_: &Problem) -> Mistake {
    let kind = CaseKind::new("recursion", messages::DEFEATS_RECURSION, Size::UsuallyLargest, patterns::snake);
    Mistake::new(kind, [Symptom::OverflowsStack])
}

pub fn shared_visited(problem: &Problem) -> Mistake {
    let kind = CaseKind::new(
        "shared-visited",
        messages::DEFEATS_SHARED_VISITED,
        Size::Usually(3, 3),
        patterns::noise,
    );
    let question = problem.question;
    let (ways, hint) = match question {
        Question::Escaping => (SharedVisited::all().collect(), say!(HINT_SHARED_VISITED)),
        Question::Loops => (SharedVisited::plainest().to_vec(), say!(HINT_SHARED_VISITED_LOOPS)),
        Question::LongestPath => (SharedVisited::plainest().to_vec(), say!(HINT_SHARED_VISITED_LENGTHS)),
        _ => return Mistake::new(kind, []),
    };
    let model = |way: SharedVisited| {
        Model::new(move |board| {
            let walks = way.walks(&board.arrows()?, &mut ());
            Ok(Prediction::number(match question {
                Question::Escaping => way.escaping(&walks),
                Question::Loops => walks.len() as u64,
                _ => walks.iter().map(|walk: &traps::Walk| walk.length).max().unwrap_or(0),
            }))
        })
    };
    Mistake::modelled(kind, ways.into_iter().map(model), &hint)
}

pub fn swapped_size(problem: &Problem) -> Mistake {
    let question = problem.question;
    let (rows, cols) = if question.is_search() { (2, 3) } else { (3, 4) };
    let kind = CaseKind::new(
        "swapped-size",
        messages::DEFEATS_SWAPPED_SIZE,
        Size::Usually(rows, cols),
        patterns::noise,
    );
    if matches!(problem.format.header, Header::Side | Header::Json) {
        return Mistake::new(kind, []);
    }
    let format = Format { cols_first: !problem.format.cols_first, ..problem.format.clone() };
    let hint =
        say!(HINT_SWAPPED_SIZE, read = format.order_of_sizes(), given = problem.format.order_of_sizes());
    // What such a program does depends on how it reads. This one cuts the cells into rows of the wrong length.
    let model = Model::new(move |board| {
        let board = Board { shape: (board.shape.cols, board.shape.rows).into(), codes: board.codes.clone() };
        Ok(Prediction::Prints(question.gist(&question.answer(&board)?).to_vec()))
    });
    Mistake {
        must_defeat: vec![model],
        ..Mistake::new(kind, [Symptom::Misreads { format, separator: "", hint }])
    }
}

pub fn right_down(problem: &Problem) -> Mistake {
    let kind = CaseKind::new(
        "right-down",
        messages::DEFEATS_RIGHT_DOWN,
        Size::Usually(5, 2),
        patterns::either_snake,
    );
    let search = Search { moves: [RIGHT, DOWN].map(direction).to_vec(), ..Search::of(problem) };
    let model = problem.question.is_search().then(|| search.model());
    Mistake {
        misses_detours: true,
        ..Mistake::modelled(kind, model, &say!(HINT_RIGHT_DOWN, problem = problem.name))
    }
}

pub fn plain_queue(problem: &Problem) -> Mistake {
    let kind = CaseKind::new(
        "plain-queue",
        messages::DEFEATS_PLAIN_QUEUE,
        Size::Usually(5, 2),
        patterns::either_snake,
    );
    let orders = (0..ORDERS).filter(|_| problem.question.is_search());
    let models = orders.map(|order| Search::of(problem).flawed(Frontier::Queue, order, Flaw::MarksOnPush));
    Mistake {
        misses_detours: true,
        ..Mistake::modelled(kind, models, &say!(HINT_PLAIN_QUEUE, problem = problem.name))
    }
}

pub fn first_touch(problem: &Problem) -> Mistake {
    let kind = CaseKind::new("first-touch", messages::DEFEATS_FIRST_TOUCH, Size::Smallest, patterns::direct);
    if problem.question == Question::FewestTurns {
        let models = every_frontier(problem, Flaw::AnswersOnTouch);
        return Mistake::modelled(kind, models, &say!(HINT_FIRST_TOUCH_TURNS));
    }
    // Where a cell costs the same from every side, the first touch is the best, if there is one.
    let can_occur = problem.question.is_search() && problem.limits.cells.contains(&1);
    let model = can_occur.then(|| Search::of(problem).flawed(Frontier::Deque, 0, Flaw::AnswersOnTouch));
    Mistake::modelled(kind, model, &say!(HINT_FIRST_TOUCH))
}

pub fn mark_on_push(problem: &Problem) -> Mistake {
    let kind = CaseKind::new(
        "mark-on-push",
        messages::DEFEATS_MARK_ON_PUSH,
        Size::Usually(3, 2),
        patterns::either_snake,
    );
    let models =
        every_frontier(problem, Flaw::MarksOnPush).filter(|_| problem.question == Question::FewestTurns);
    Mistake::modelled(kind, models, &say!(HINT_MARK_ON_PUSH))
}

/// A deque with each order of the neighbours, then a heap with each way to break ties.
fn every_frontier(problem: &Problem, flaw: Flaw) -> impl Iterator<Item = Model> {
    let deques = (0..ORDERS).map(|order| (Frontier::Deque, order));
    let heaps = (0..HEAP_TIES).map(|ties| (Frontier::Heap { ties }, ties));
    deques.chain(heaps).map(move |(frontier, order)| Search::of(problem).flawed(frontier, order, flaw))
}
