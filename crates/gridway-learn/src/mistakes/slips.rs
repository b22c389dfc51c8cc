//! Small errors in a program whose idea is right. Each function gives the mistake as it shows in one problem.

use gridway_core::arrows::STEPS;

use super::models::orders::{ORDERS, order};
use super::models::search::{Search, Surround};
use super::models::walk::Walker;
use super::models::{Edges, Step};
use super::{Mistake, Symptom};
use crate::board::{Alphabet, DOWN, LEFT, RIGHT, UP, WALL, direction};
use crate::generate::patterns::{self, Pattern};
use crate::generate::{CaseKind, Size};
use crate::judge::{Format, Header, Question};
use crate::messages::{self, Phrase, Text};
use crate::problems::Problem;
use crate::say;

const ARROWS: [u8; 4] = [RIGHT, DOWN, LEFT, UP];
/// Large enough for [`patterns::hooks`], and for every symbol to turn up.
const SMALL: Size = Size::Usually(7, 7);

pub fn no_output(_: &Problem) -> Mistake {
    let kind = CaseKind::new("no-output", messages::DEFEATS_NO_OUTPUT, SMALL, patterns::noise);
    Mistake::new(kind, [Symptom::PrintsNothing])
}

pub fn extra_output(_: &Problem) -> Mistake {
    let kind = CaseKind::new("extra-output", messages::DEFEATS_EXTRA_OUTPUT, SMALL, patterns::noise);
    Mistake::new(kind, [Symptom::PrintsMore])
}

pub fn off_by_one(_: &Problem) -> Mistake {
    let kind = CaseKind::new("off-by-one", messages::DEFEATS_OFF_BY_ONE, SMALL, patterns::snake);
    Mistake::new(kind, [Symptom::OffByOne])
}

pub fn no_reset(problem: &Problem) -> Mistake {
    let kind = CaseKind::new("no-reset", messages::DEFEATS_NO_RESET, Size::ManyGrids, patterns::noise);
    Mistake::new(kind, (problem.limits.boards > 1).then_some(Symptom::NeedsOneGrid))
}

pub fn small_infinity(problem: &Problem) -> Mistake {
    let about = messages::DEFEATS_SMALL_INFINITY;
    let kind = CaseKind::new("small-infinity", about, size_for_highest_answer(problem), patterns::dearest);
    Mistake::new(kind, problem.question.is_search().then_some(Symptom::StaysAtAnswer))
}

pub fn overflow(problem: &Problem) -> Mistake {
    let pattern: Pattern = match problem.question {
        Question::FewestWalls { .. } | Question::FewestTurns => patterns::dearest,
        Question::Loops => patterns::loops,
        Question::Escaping | Question::LongestPath | Question::LastCell => patterns::snake,
    };
    let kind =
        CaseKind::new("overflow", messages::DEFEATS_OVERFLOW, size_for_highest_answer(problem), pattern);
    let can_occur = problem.generator().highest_answer(problem.question) > i8::MAX as usize;
    Mistake::new(kind, can_occur.then_some(Symptom::WrapsAtAnswer))
}

/// Where the judge allows all the cells in one row, that has the longest way.
fn size_for_highest_answer(problem: &Problem) -> Size {
    if problem.limits.sides.end() == problem.limits.cells.end() {
        Size::FewestRows
    } else {
        Size::UsuallyLargest
    }
}

pub fn size_limit(_: &Problem) -> Mistake {
    let kind =
        CaseKind::new("size-limit", messages::DEFEATS_SIZE_LIMIT, Size::UsuallyLargest, patterns::snake);
    Mistake::new(kind, [Symptom::FailsPastSize])
}

pub fn digits_as_number(problem: &Problem) -> Mistake {
    let about = messages::DEFEATS_DIGITS_AS_NUMBER;
    let kind = CaseKind::new("digits-as-number", about, Size::Usually(3, 24), patterns::walled);
    if problem.format.alphabet == Alphabet::Arrows || problem.format.header == Header::Json {
        return Mistake::new(kind, []);
    }
    let as_values =
        respelt(&problem.format, |digit| if digit.is_ascii_digit() { digit - b'0' } else { digit });
    let with_codes_as_costs = Search { toll: i64::from(b'0'), ..Search::of(problem) }.model();
    let symptoms = [
        Symptom::Misreads { format: problem.format.clone(), separator: " ", hint: say!(HINT_DIGITS_PARTED) },
        Symptom::Misreads { format: as_values, separator: "", hint: say!(HINT_DIGITS_AS_CODES) },
        Symptom::Behaves { model: with_codes_as_costs, hint: say!(HINT_DIGITS_AS_CODES) },
        Symptom::OverflowsOnRow,
    ];
    Mistake::new(kind, symptoms)
}

pub fn inverted_walls(problem: &Problem) -> Mistake {
    let kind = CaseKind::new("inverted-walls", messages::DEFEATS_INVERTED_WALLS, SMALL, patterns::direct);
    let symptom = Symptom::Misreads {
        format: respelt(&problem.format, |digit| if digit.is_ascii_digit() { digit ^ 1 } else { digit }),
        separator: "",
        hint: say!(HINT_INVERTED_WALLS, wall = problem.format.symbol(WALL)),
    };
    Mistake::new(kind, (problem.format.alphabet != Alphabet::Arrows).then_some(symptom))
}

fn respelt(format: &Format, spell: impl Fn(u8) -> u8) -> Format {
    Format { symbols: format.symbols.iter().copied().map(spell).collect(), ..format.clone() }
}

pub fn missing_direction(problem: &Problem) -> Mistake {
    let kind =
        CaseKind::new("missing-direction", messages::DEFEATS_MISSING_DIRECTION, SMALL, patterns::hooks);
    if problem.question.is_search() {
        // Left and up together are `right-down`.
        let missing: [&[u8]; 7] =
            [&[RIGHT], &[DOWN], &[LEFT], &[UP], &[RIGHT, LEFT], &[RIGHT, UP], &[DOWN, LEFT]];
        let symptom = |missing: &[u8]| {
            let moves = ARROWS.into_iter().filter(|arrow| !missing.contains(arrow)).map(direction).collect();
            let ways = names(missing.iter().copied().map(direction));
            Symptom::Behaves {
                model: Search { moves, ..Search::of(problem) }.model(),
                hint: say!(HINT_NEVER_MOVES, ways),
            }
        };
        return Mistake::new(kind, missing.map(symptom));
    }
    // A search backwards from the exits finds those apart, and so still counts them.
    let symptom = |(arrow, still_leaves): (u8, bool)| Symptom::Behaves {
        model: Walker { still_leaves, ..Walker::of(problem).with_step(arrow, (0, 0)) }.model(),
        hint: say!(HINT_NEVER_FOLLOWS, way = name(direction(arrow)), symbol = problem.format.symbol(arrow)),
    };
    Mistake::new(kind, ARROWS.into_iter().flat_map(|arrow| [(arrow, false), (arrow, true)]).map(symptom))
}

pub fn wrong_direction(problem: &Problem) -> Mistake {
    let kind = CaseKind::new("wrong-direction", messages::DEFEATS_WRONG_DIRECTION, SMALL, patterns::hooks);
    if problem.format.alphabet != Alphabet::Arrows {
        let kind = CaseKind { pattern: patterns::walled, ..kind };
        return Mistake::new(kind, diagonal_moves(problem));
    }
    let mix = |symbol: u8, taken: Step| {
        say!(
            MIXED_WAY,
            symbol = problem.format.symbol(symbol),
            taken = name(taken),
            meant = name(direction(symbol))
        )
    };
    // The program takes the symbol of `symbols[arrow]` for `arrow`, so it is right if that is written instead.
    let shuffled = (1..ORDERS).map(order).map(|symbols| {
        let mixed = ARROWS.into_iter().zip(symbols).filter(|(arrow, symbol)| arrow != symbol);
        let mixes: Vec<Phrase> = mixed.map(|(arrow, symbol)| mix(symbol, direction(arrow))).collect();
        let symbols = symbols.iter().map(|&code| problem.format.symbol(code) as u8).collect();
        Symptom::Misreads {
            format: Format { symbols, ..problem.format.clone() },
            separator: "",
            hint: say!(HINT_MIXED_WAYS, mixes = Phrase::join(&mixes, "; ")),
        }
    });
    let one_wrong = ARROWS.into_iter().flat_map(|arrow| STEPS.map(|step| (arrow, step)));
    let one_wrong =
        one_wrong.filter(|&(arrow, step)| step != direction(arrow) && !problem.question.is_search());
    let one_wrong = one_wrong.map(|(arrow, step)| Symptom::Behaves {
        model: Walker::of(problem).with_step(arrow, step).model(),
        hint: say!(HINT_MIXED_WAYS, mixes = mix(arrow, step)),
    });
    Mistake::new(kind, shuffled.chain(one_wrong))
}

/// Searches whose offsets for rows and columns are out of step: of up to four moves, some are diagonal.
/// And one with all eight.
fn diagonal_moves(problem: &Problem) -> impl Iterator<Item = Symptom> {
    let is_diagonal = |step: &Step| step.0 != 0 && step.1 != 0;
    let sets = (0..=u8::MAX).filter(|set| matches!(set.count_ones(), 3 | 4 | 8));
    let sets =
        sets.map(|set| (0..8).filter(|bit| set >> bit & 1 == 1).map(|bit| STEPS[bit]).collect::<Vec<_>>());
    sets.filter(move |moves| moves.iter().any(is_diagonal)).map(move |moves| Symptom::Behaves {
        hint: say!(HINT_MOVES_DIAGONALLY, ways = names(moves.iter().copied().filter(is_diagonal))),
        model: Search { moves, ..Search::of(problem) }.model(),
    })
}

pub fn bounds(problem: &Problem) -> Mistake {
    let kind = CaseKind::new("bounds", messages::DEFEATS_BOUNDS, SMALL, patterns::snake);
    let mut symptoms = Vec::new();
    let mut add = |model, hint| symptoms.push(Symptom::Behaves { model, hint });
    for edges in Edges::LIKELY {
        let lines = edges.name(messages::AND);
        if problem.question.is_search() {
            add(Search { left_out: edges, ..Search::of(problem) }.model(), say!(HINT_LEAVES_OUT, lines));
            for cost in [0, 1] {
                let search = Search { surround: Surround::Ring { edges, cost }, ..Search::of(problem) };
                add(search.model(), say!(HINT_GOES_ROUND, lines));
            }
        } else {
            for checks_start in [true, false] {
                let walker = Walker { left_out: edges, checks_start, ..Walker::of(problem) };
                add(walker.model(), say!(HINT_LEAVES_OUT, lines));
            }
            add(Walker { no_starts: edges, ..Walker::of(problem) }.model(), say!(HINT_NEVER_STARTS, lines));
        }
    }
    // These say less of what is printed, so they come after the others.
    for edges in Edges::LIKELY {
        if problem.question.is_search() {
            add(Search { surround: Surround::Wraps(edges), ..Search::of(problem) }.model(), say!(HINT_WRAPS));
            add(
                Search { surround: Surround::OneRow(edges), ..Search::of(problem) }.model(),
                say!(HINT_WRAPS),
            );
        } else {
            add(
                Walker { unchecked: edges, ..Walker::of(problem) }.model(),
                say!(HINT_OVERRUNS, lines = edges.name(messages::OR)),
            );
        }
    }
    Mistake::new(kind, symptoms)
}

fn name(step: Step) -> Text {
    let names = [
        messages::WAY_RIGHT,
        messages::WAY_DOWN_RIGHT,
        messages::WAY_DOWN,
        messages::WAY_DOWN_LEFT,
        messages::WAY_LEFT,
        messages::WAY_UP_LEFT,
        messages::WAY_UP,
        messages::WAY_UP_RIGHT,
    ];
    names[STEPS.iter().position(|&known| known == step).unwrap_or_default()]
}

fn names(steps: impl Iterator<Item = Step>) -> Phrase {
    Phrase::join(&steps.map(name).collect::<Vec<_>>(), messages::OR)
}
