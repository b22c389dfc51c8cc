//! The last frame of a story about arrows, and that of any trap.

use gridway_core::arrows::{ArrowGrid, Fate};
use gridway_core::classic::{EscapeAlgorithm, Event, live_cells};
use gridway_core::{Cell, Machine};

use crate::error::Result;
use crate::explain::draft::Draft;
use crate::explain::lessons::Method;
use crate::explain::listings::Beat;
use crate::explain::story::{Label, Look, Panel, Tone};
use crate::judge::Question;
use crate::judge::question::from_one;
use crate::messages::{self, Phrase, Value};
use crate::say;

/// `count` is how many cells the method took to escape, unless it never ends.
pub fn of_walks(
    draft: &mut Draft,
    method: Method,
    question: Question,
    grid: &ArrowGrid,
    count: Option<u64>,
) -> Result<()> {
    let sentence = match question {
        Question::Loops => {
            let loops = grid.loops(Machine::current()?)?;
            if method == Method::Dfs {
                draft.wording.trapped = messages::KEY_LOOP;
                loops
                    .iter()
                    .flat_map(|ring| &ring.cells)
                    .for_each(|&cell| draft.look(cell).tone = Tone::Trapped);
            }
            say!(END_LOOPS, answer = loops.len())
        }
        Question::LongestPath => {
            let length = |cell: &Cell| match draft.look(*cell).label {
                Some(Label::Number(length)) => length,
                _ => 0,
            };
            let cells: Vec<Cell> = live_cells(grid).collect();
            let cell = cells.into_iter().rev().max_by_key(length).unwrap_or_default();
            let path = grid.trace(cell)?;
            path.iter().for_each(|&cell| draft.look(cell).tone = Tone::Escapes);
            draft.wording.escapes = messages::KEY_LONGEST;
            draft.look(cell).badge = Some('S');
            say!(END_LONGEST, cell, length = path.len())
        }
        Question::LastCell => return of_one_walk(draft, method, grid),
        _ if method.is_trap() => return of_counting_trap(draft, grid, count),
        _ => {
            for cell in live_cells(grid) {
                let look = draft.look(cell);
                if look.tone != Tone::Escapes {
                    *look = Look {
                        tone: Tone::Trapped,
                        label: look.label.filter(|_| method == Method::Dfs),
                        ..*look
                    };
                }
            }
            let answer = count.unwrap_or_default();
            match method {
                Method::Simulate | Method::Dfs => {
                    let simulate = moves(EscapeAlgorithm::Simulate, grid)?;
                    say!(END_MOVES, simulate, dfs = moves(EscapeAlgorithm::Dfs, grid)?, answer)
                }
                Method::ReverseBfs => say!(END_REVERSE, answer),
                _ => say!(END_ESCAPING, answer),
            }
        }
    };
    draft.show(Beat::End, None, sentence);
    Ok(())
}

fn moves(algorithm: EscapeAlgorithm, grid: &ArrowGrid) -> Result<usize> {
    let mut events: Vec<Event> = Vec::new();
    algorithm.observe(grid, &mut events)?;
    Ok(events.iter().filter(|event| super::walks::is_move(event)).count())
}

fn of_one_walk(draft: &mut Draft, method: Method, grid: &ArrowGrid) -> Result<()> {
    let path = grid.trace(Cell::default())?;
    let last = path.last().copied().filter(|&last| grid.next(last).is_none());
    match last {
        Some(cell) if method.is_trap() => of_lucky_trap(draft, Phrase::join(&from_one(cell), ' ')),
        Some(cell) => draft.show(Beat::End, last, say!(END_LAST_CELL, cell)),
        None if method.is_trap() => {
            let mut right = bare(&draft.panel);
            path.iter().for_each(|&cell| right.looks[grid.shape().index(cell)].tone = Tone::Trapped);
            of_sprung_trap(draft, None, -1, right);
        }
        None => draft.show(Beat::End, None, say!(END_IN_LOOP)),
    }
    Ok(())
}

fn of_counting_trap(draft: &mut Draft, grid: &ArrowGrid, count: Option<u64>) -> Result<()> {
    let fates = grid.fates(Machine::current()?)?;
    let mut right = bare(&draft.panel);
    for cell in live_cells(grid) {
        let escapes = fates[cell] == Fate::Escapes as u8;
        right.looks[grid.shape().index(cell)].tone = if escapes { Tone::Escapes } else { Tone::Trapped };
    }
    let escaping = right.looks.iter().filter(|look| look.tone == Tone::Escapes).count() as i64;
    match count.map(|count| count as i64) {
        Some(count) if count == escaping => of_lucky_trap(draft, count),
        count => of_sprung_trap(draft, count, escaping, right),
    }
    Ok(())
}

/// The grid with nothing of the algorithm on it, but the marks that every frame has.
pub fn bare(panel: &Panel) -> Panel {
    let bare = |look: &Look| Look { symbol: look.symbol, badge: look.badge, ..Look::default() };
    Panel { looks: panel.looks.iter().map(bare).collect(), ..panel.clone() }
}

pub fn of_lucky_trap(draft: &mut Draft, answer: impl Value) {
    draft.show(Beat::End, None, say!(END_LUCKY, answer));
}

/// Ends with a drawing of the `right` answer beside the wrong one, which is `None` if the trap never ends.
pub fn of_sprung_trap(draft: &mut Draft, answer: Option<i64>, right: i64, drawing: Panel) {
    draft.panel.caption = Some(answer.map_or(say!(CAPTION_NEVER), |answer| say!(CAPTION_WRONG, answer)));
    draft.show(
        Beat::End,
        None,
        answer.map_or(say!(END_NEVER, right), |answer| say!(END_WRONG, answer, right)),
    );
    let beside = Panel { caption: Some(say!(CAPTION_RIGHT, answer = right)), ..drawing };
    draft.frames.last_mut().expect("a frame was just shown").panels.push(beside);
}
