//! Searches through walls: `deque`, `dijkstra` and `plain-queue`.

use std::collections::{HashMap, VecDeque};

use gridway_core::classic::{BreachAlgorithm, Step};
use gridway_core::walls::{Places, Query, Terrain, WallGrid};
use gridway_core::{Cell, Result};

use crate::explain::story::{Look, Stage, Tone};
use crate::messages::{self, Text};

/// What keeps the waiting cells in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Deque,
    Heap,
    Queue,
}

pub fn tell(stage: &mut Stage, grid: &WallGrid, steps: &[Step], order: Order) -> Result<()> {
    let (title, taken, pushed): (Text, Text, [Text; 2]) = match order {
        Order::Deque => {
            (messages::DEQUE, messages::POP_FRONT, [messages::OPEN_TO_FRONT, messages::WALL_TO_BACK])
        }
        Order::Heap => (messages::HEAP, messages::POP_HEAP, [messages::OPEN_TO_HEAP, messages::WALL_TO_HEAP]),
        Order::Queue => (messages::QUEUE, messages::POP_PLAIN, [messages::PUSH_PLAIN; 2]),
    };
    stage.open(&[title], &[messages::COUNT_COST, messages::COUNT_TAKEN], Some(messages::KEY_WALLS));
    let (goal, best) = (grid.shape().cell(grid.shape().cells() - 1), least_costs(grid)?);
    let (mut waiting, mut came_from, mut current) = (VecDeque::new(), HashMap::new(), None);

    for &step in steps {
        let (Step::Pop(cell, walls) | Step::PushFront(cell, walls) | Step::PushBack(cell, walls)) = step
        else {
            unreachable!("no search takes the step {step:?}")
        };
        let (tone, sentence) = if let Step::Pop(..) = step {
            waiting.retain(|&(_, other)| other != cell);
            current = Some(cell);
            *stage.count(messages::COUNT_COST) = walls;
            stage.add(messages::COUNT_TAKEN, 1);
            (Tone::Visited, if cell == goal { messages::POP_GOAL } else { taken })
        } else {
            let place = match step {
                Step::PushFront(..) => 0,
                _ if order == Order::Heap => waiting.partition_point(|&other| other < (walls, cell)),
                _ => waiting.len(),
            };
            waiting.insert(place, (walls, cell));
            came_from.insert(cell, current);
            let sentence = match current {
                None => messages::SEARCH_START,
                Some(_) if walls > best[&cell] => messages::PUSH_MISTAKEN,
                Some(_) => pushed[usize::from(grid.get(cell) == Terrain::Wall)],
            };
            (Tone::Waiting, sentence)
        };
        *stage.look(cell) = Look { tone, number: Some(walls as u16) };
        stage.list_of(title, waiting.iter().map(|(walls, cell)| format!("{cell}:{walls}")));
        stage.show(Some(cell), sentence, &[("walls", &walls), ("best", &best[&cell])]);
    }

    for cell in std::iter::successors(current.filter(|&last| last == goal), |cell| came_from[cell]) {
        stage.look(cell).tone = Tone::Way;
    }
    Ok(())
}

/// The true cost of every cell that can be reached, from a search with no goal to end it.
fn least_costs(grid: &WallGrid) -> Result<HashMap<Cell, u64>> {
    let (query, mut steps) =
        (Query { goals: Places::Cells(Vec::new()), ..Query::corners(grid.shape()) }, Vec::new());
    BreachAlgorithm::Deque.observe(grid, &query, &mut steps)?;
    let cost = |step| if let Step::Pop(cell, walls) = step { Some((cell, walls)) } else { None };
    Ok(steps.into_iter().filter_map(cost).collect())
}
