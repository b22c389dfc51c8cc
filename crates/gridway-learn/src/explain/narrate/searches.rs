//! Searches for the cheapest way: `deque`, `dijkstra` and `plain-queue`.

use std::collections::{HashMap, VecDeque};

use gridway_core::Cell;
use gridway_core::arrows::{ARROWS, STEPS};
use gridway_core::classic::{BreachAlgorithm, Event, Maze};
use gridway_core::walls::Query;

use super::{Ground, endings};
use crate::board::Alphabet;
use crate::error::Result;
use crate::explain::draft::Draft;
use crate::explain::lessons::Method;
use crate::explain::listings::Beat;
use crate::explain::story::{Label, List, Panel, Tone};
use crate::judge::Question;
use crate::judge::drawing::arrow_symbol;
use crate::messages::{self, Phrase};
use crate::mistakes::models::queues::{Flaw, Frontier};
use crate::mistakes::models::search::Search;
use crate::mistakes::models::traps::plain_queue;
use crate::say;

/// The cells from the start to the goal, each with its cost.
type Way = Vec<(Cell, u64)>;

pub fn tell(draft: &mut Draft, method: Method, question: Question, ground: &Ground) -> Result<()> {
    let (start, goal) = ends(ground);
    let events = run(method, ground, goal)?;
    let way = way_to(goal, &events);
    let right_way = way_to(goal, &run(Method::Deque, ground, goal)?);
    let is_wrong = cost(&way) != cost(&right_way);
    let mistake = if is_wrong { first_overpriced(&way, ground)? } else { None };

    draft.look(goal).badge = Some('G');
    draft.look(start).badge = Some('S');
    let list = match method {
        Method::Deque => List::queue(messages::DEQUE),
        Method::Dijkstra => List::new(messages::HEAP, Some([messages::CHEAPEST, messages::DEAREST])),
        _ => List::queue(messages::QUEUE),
    };
    let title = list.title;
    draft.open(vec![list], &[messages::COUNT_COST, messages::COUNT_TAKEN]);
    let mut narrator =
        Narrator { draft, method, question, goal, mistake, waiting: VecDeque::new(), current: None };
    for &event in &events {
        let (beat, cell, sentence) = narrator.apply(event);
        let items = narrator
            .waiting
            .iter()
            .map(|&(cost, cell)| format!("{cell} {}", Label::Cost(cost as u16).text()));
        narrator.draft.list(title, items, Tone::Waiting);
        narrator.draft.show(beat, Some(cell), sentence);
    }

    let mut right = endings::bare(&draft.panel);
    draw_way(&mut draft.panel, &way, question);
    let (Some(answer), Some(least)) = (cost(&way), cost(&right_way)) else {
        draft.drop_count(messages::COUNT_COST);
        draft.show(Beat::End, None, say!(END_NO_WAY));
        return Ok(());
    };
    let extra = question.extra();
    if is_wrong {
        draw_way(&mut right, &right_way, question);
        endings::of_sprung_trap(draft, Some(answer as i64 + extra), least as i64 + extra, right);
    } else if method.is_trap() {
        endings::of_lucky_trap(draft, answer as i64 + extra);
    } else if question == Question::FewestTurns {
        draft.show(Beat::End, None, say!(END_TURNS, answer));
    } else {
        let sentences: Vec<_> =
            [say!(END_WALLS, answer)].into_iter().chain((extra > 0).then(|| say!(END_ONE_MORE))).collect();
        draft.show(Beat::End, None, Phrase::join(&sentences, ' '));
    }
    Ok(())
}

fn ends(ground: &Ground) -> (Cell, Cell) {
    match ground {
        Ground::Walls(_, ends) => *ends,
        _ => (Cell::default(), ground.shape().cell(ground.shape().cells() - 1)),
    }
}

/// The events of a search from the start to some goal.
fn run(method: Method, ground: &Ground, goal: Cell) -> Result<Vec<Event>> {
    let start = ends(ground).0;
    let mut events = Vec::new();
    match ground {
        Ground::Walls(grid, _) => {
            let query = Query { starts: start.into(), goals: goal.into(), ..Query::corners(grid.shape()) };
            match method {
                Method::Deque => BreachAlgorithm::Deque.observe(grid, &query, &mut events)?,
                Method::Dijkstra => BreachAlgorithm::Dijkstra.observe(grid, &query, &mut events)?,
                _ => plain_queue(Maze::new(grid, &query)?, &mut events),
            };
        }
        Ground::Turns(board) => {
            let style = match method {
                Method::Deque => (Frontier::Deque, 0, Flaw::None),
                Method::Dijkstra => (Frontier::Heap { ties: 0 }, 0, Flaw::None),
                _ => (Frontier::Queue, 0, Flaw::MarksOnPush),
            };
            Search::new(Alphabet::Arrows, 0).run(board, (start, goal), style, &mut events);
        }
        Ground::Arrows(_) => unreachable!("arrows that are only followed need no search"),
    }
    Ok(events)
}

/// The way that a search found, or nothing.
fn way_to(goal: Cell, events: &[Event]) -> Way {
    let mut reached = HashMap::new();
    let mut current = None;
    for &event in events {
        match event {
            Event::Pop(cell, _) => current = Some(cell),
            Event::PushFront(cell, cost) | Event::PushBack(cell, cost) => {
                _ = reached.insert(cell, (current, cost))
            }
            _ => {}
        }
    }
    let backwards = std::iter::successors(current.filter(|&last| last == goal), |cell| reached[cell].0);
    let mut way: Way = backwards.map(|cell| (cell, reached[&cell].1)).collect();
    way.reverse();
    way
}

fn cost(way: &Way) -> Option<u64> {
    way.last().map(|&(_, cost)| cost)
}

/// The first cell of a way that could be reached for less, and that least cost.
fn first_overpriced(way: &Way, ground: &Ground) -> Result<Option<(Cell, u64)>> {
    for &(cell, paid) in way {
        if let Some(least) =
            cost(&way_to(cell, &run(Method::Deque, ground, cell)?)).filter(|&least| least < paid)
        {
            return Ok(Some((cell, least)));
        }
    }
    Ok(None)
}

fn draw_way(panel: &mut Panel, way: &Way, question: Question) {
    let shape = panel.shape;
    for &(cell, cost) in way {
        let look = &mut panel.looks[shape.index(cell)];
        (look.tone, look.label) = (Tone::Way, Some(Label::Cost(cost as u16)));
    }
    for pair in way.windows(2).filter(|pair| pair[1].1 > pair[0].1) {
        let (from, to) = (pair[0].0, pair[1].0);
        if question == Question::FewestTurns {
            let arrow = STEPS.iter().position(|&step| shape.step(from, step) == Some(to)).unwrap_or_default();
            let look = &mut panel.looks[shape.index(from)];
            (look.tone, look.symbol) = (Tone::Paid, arrow_symbol(ARROWS[arrow]));
        } else {
            panel.looks[shape.index(to)].tone = Tone::Paid;
        }
    }
}

struct Narrator<'a> {
    draft: &'a mut Draft,
    method: Method,
    question: Question,
    goal: Cell,
    /// The cell where a trap goes wrong, and its true cost.
    mistake: Option<(Cell, u64)>,
    waiting: VecDeque<(u64, Cell)>,
    /// The cost of the cell that was taken last.
    current: Option<u64>,
}

impl Narrator<'_> {
    fn apply(&mut self, event: Event) -> (Beat, Cell, Phrase) {
        let (cell, cost, tone, (beat, sentence)) = match event {
            Event::Pop(cell, cost) => {
                self.waiting.pop_front();
                if let Some(Label::Cost(best)) = self.draft.look(cell).label
                    && u64::from(best) < cost
                {
                    self.draft.count(messages::COUNT_COST, |_| best.into());
                    return (Beat::Stale, cell, say!(POP_STALE, cell, cost = best));
                }
                (cell, cost, Tone::Visited, self.take(cell, cost))
            }
            Event::PushFront(cell, cost) | Event::PushBack(cell, cost) => {
                let index = match event {
                    Event::PushFront(..) => 0,
                    _ if self.method == Method::Dijkstra => {
                        self.waiting.partition_point(|&other| other < (cost, cell))
                    }
                    _ => self.waiting.len(),
                };
                self.waiting.insert(index, (cost, cell));
                (cell, cost, Tone::Waiting, self.push(cell, cost))
            }
            _ => unreachable!("no search has the event {event:?}"),
        };
        let look = self.draft.look(cell);
        (look.tone, look.label) = (tone, Some(Label::Cost(cost as u16)));
        self.draft.count(messages::COUNT_COST, |_| cost);
        (beat, cell, sentence)
    }

    fn take(&mut self, cell: Cell, cost: u64) -> (Beat, Phrase) {
        self.current = Some(cost);
        self.draft.add(messages::COUNT_TAKEN, 1);
        match self.method {
            _ if cell == self.goal => (Beat::Goal, say!(POP_GOAL, cell, cost)),
            Method::Deque => (Beat::Pop, say!(POP_FRONT, cell, cost)),
            Method::Dijkstra => (Beat::Pop, say!(POP_HEAP, cell, cost)),
            _ => (Beat::Pop, say!(POP_PLAIN, cell, cost)),
        }
    }

    fn push(&mut self, cell: Cell, cost: u64) -> (Beat, Phrase) {
        let Some(before) = self.current else { return (Beat::Begin, say!(SEARCH_START, cell)) };
        let is_free = cost == before;
        let beat = if is_free { Beat::Free } else { Beat::Paid };
        if let Some((_, best)) = self.mistake.filter(|&(mistaken, _)| mistaken == cell) {
            self.draft.mark_mistake(cell);
            return (beat, say!(PUSH_MISTAKEN, cell, cost, best));
        }
        let whither = match (self.method, is_free) {
            (Method::Deque, true) => say!(FREE_TO_FRONT, cost),
            (Method::Deque, false) => say!(PAID_TO_BACK, cost),
            (Method::Dijkstra, true) => say!(FREE_TO_HEAP, cost),
            (Method::Dijkstra, false) => say!(PAID_TO_HEAP, cost),
            _ => return (beat, say!(PUSH_PLAIN, cell, cost)),
        };
        let why = match (self.question == Question::FewestTurns, is_free) {
            (true, true) => say!(IS_ALONG, cell),
            (true, false) => say!(IS_ASIDE, cell),
            (false, true) => say!(IS_OPEN, cell),
            (false, false) => say!(IS_WALL, cell),
        };
        (beat, say!(PUSH, why, whither))
    }
}
