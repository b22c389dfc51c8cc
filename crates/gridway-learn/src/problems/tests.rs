//! Readers, solvers, checkers and generators, for every problem.

use gridway_core::Cell;

use super::*;
use crate::Locale::English;
use crate::board::{Board, GOAL, START, WALL, direction};
use crate::generate::{self, Random};
use crate::judge::drawing::Drawing;
use crate::judge::{Answer, Question};

fn problem(name: &str) -> &'static Problem {
    Problem::find(name).unwrap()
}

fn path(board: &Board, start: Cell) -> Vec<Cell> {
    let mut path = vec![start];
    while let Some(next) = board.next(path[path.len() - 1]).filter(|next| !path.contains(next)) {
        path.push(next);
    }
    path
}

/// Lowers costs along every move, as many times as there are cells.
fn least_cost(board: &Board, cost: impl Fn(Cell, u8, Cell) -> bool, [from, to]: [Cell; 2]) -> i64 {
    let shape = board.shape;
    let mut costs = vec![i64::MAX / 2; shape.cells()];
    costs[shape.index(from)] = 0;
    for index in (0..shape.cells()).cycle().take(shape.cells().pow(2)) {
        for (arrow, next) in
            (0..4).filter_map(|arrow| Some((arrow, shape.step(shape.cell(index), direction(arrow))?)))
        {
            let through = costs[index] + i64::from(cost(shape.cell(index), arrow, next));
            costs[shape.index(next)] = costs[shape.index(next)].min(through);
        }
    }
    costs[shape.index(to)]
}

fn brute_force(name: &str, board: &Board) -> Answer {
    let paths = || (0..board.codes.len()).map(|index| path(board, board.shape.cell(index)));
    let after = |path: &[Cell]| board.next(path[path.len() - 1]);
    let from_one = |cell: Cell| vec![cell.row as i64 + 1, cell.col as i64 + 1];
    let corners = [Cell::default(), board.corner()];
    let is_wall = |_, _, next| board.get(next) == WALL;
    match name {
        "boj17090" => vec![paths().filter(|path| after(path).is_none()).count() as i64],
        "boj16724" | "boj15559" => {
            vec![
                paths()
                    .filter(|path| after(path) == Some(path[0]) && path.iter().min() == path.first())
                    .count() as i64,
            ]
        }
        "boj14497" => vec![least_cost(board, is_wall, [START, GOAL].map(|end| board.find(end).unwrap())) + 1],
        "lc1368" => vec![least_cost(board, |cell, arrow, _| board.get(cell) != arrow, corners)],
        "cf1607f" => {
            let best = paths().min_by_key(|path| std::cmp::Reverse(path.len())).unwrap();
            [from_one(best[0]), vec![best.len() as i64]].concat()
        }
        "abc265c" => {
            let path = path(board, Cell::default());
            after(&path).map_or(from_one(path[path.len() - 1]), |_| vec![-1])
        }
        _ => vec![least_cost(board, is_wall, corners)],
    }
}

#[test]
fn every_solver_agrees_with_brute_force_and_every_answer_can_be_drawn() {
    let mut random = Random::new(7);
    for problem in PROBLEMS {
        for _ in 0..300 {
            let board = problem.generator().any_board(8, &mut random);
            let expected = brute_force(problem.name, &board);
            let case = [board];
            let solution = problem.solve(&problem.format.write(&case)).unwrap();
            assert_eq!((solution.output, solution.warning), (write_answers(&[expected]), None), "{case:?}");
            let drawing = Drawing::of(problem.question, &case[0]).unwrap().render();
            assert_eq!(drawing.lines().count(), case[0].shape.rows);
        }
    }
}

#[test]
fn samples_are_valid_and_written_back_as_they_were() {
    for problem in PROBLEMS {
        for sample in problem.samples {
            let case = problem.format.read(sample).unwrap();
            assert_eq!((problem.limits.fault(&case), problem.format.write(&case).as_str()), (None, *sample));
        }
    }
}

/// A release must never change these: people keep a kind, size and seed in place of a file.
#[test]
fn generated_inputs_are_valid_and_keep_their_bytes() {
    let fnv = |text: &str| {
        text.bytes().fold(0x811c_9dc5u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    };
    let mut lines = Vec::new();
    for problem in PROBLEMS {
        for kind in problem.all_kinds() {
            let size = match kind.size {
                generate::Size::Smallest | generate::Size::Largest => (None, None),
                generate::Size::FewestRows if !problem.limits.square => (None, Some(9)),
                generate::Size::FewestCols if !problem.limits.square => (Some(9), None),
                generate::Size::FewestRows | generate::Size::FewestCols => (None, None),
                _ => (Some(7), Some(if problem.limits.square { 7 } else { 10 })),
            };
            let hashes = [((None, None), 1), (size, u64::MAX)].map(|(size, seed)| {
                let text = problem.generate(kind.name, size, seed).unwrap();
                let case = problem.format.read(&text).unwrap();
                assert_eq!(problem.limits.fault(&case), None, "{} {}", problem.name, kind.name);
                fnv(&text)
            });
            lines.push(format!("{} {} {:08x} {:08x}", problem.name, kind.name, hashes[0], hashes[1]));
        }
    }
    lines.sort();
    assert_eq!(lines, include_str!("generated.txt").lines().collect::<Vec<_>>());
}

#[test]
fn a_board_can_be_had_with_any_answer() {
    for problem in PROBLEMS {
        let (generator, question) = (problem.generator(), problem.question);
        let highest = generator.highest_answer(question);
        for number in (2..300).chain([32_767, 32_768, 65_536, highest]).filter(|&number| number <= highest) {
            let case = [generator.with_answer(question, number)];
            assert_eq!(problem.limits.fault(&case), None);
            assert_eq!(question.answer(&case[0]).unwrap().pop(), Some(number as i64), "{}", problem.name);
        }
    }
    let snake = problem("17090").generator().with_path(1000);
    assert_eq!(Question::LongestPath.answer(&snake).unwrap(), [1, 1, 1000]);
}

#[test]
fn a_size_that_cannot_be_had_is_refused() {
    let refusal =
        |name, kind, rows, cols| problem(name).generate(kind, (rows, cols), 1).unwrap_err().render(English);
    assert!(refusal("17090", "random", Some(2), None).contains("from 3 to 500"));
    assert!(refusal("17090", "random", Some(usize::MAX), Some(usize::MAX)).contains("from 3 to 500"));
    assert!(refusal("17090", "random", None, Some(0)).contains("from 3 to 500"));
    assert!(refusal("2665", "random", Some(2), Some(3)).contains("square"));
    assert!(refusal("2290", "random", Some(1000), Some(1000)).contains("100000 cells"));
    assert!(refusal("1261", "one-row", Some(2), None).contains("always has"));
    assert!(refusal("1261", "right-down", Some(2), Some(2)).contains("try 5 rows"));
    assert!(refusal("1261", "snake", None, None).contains("longest-path"));
}

#[test]
fn output_is_compared_word_by_word() {
    let accepts = |name, input: &str, output| {
        let case = problem(name).format.read(input).unwrap();
        problem(name).accepts(&case, &problem(name).answers(&case).unwrap(), output)
    };
    for (output, right) in
        [("7", true), (" 7 \r\n\n", true), ("07", false), ("7.0", false), ("7 7", false), ("", false)]
    {
        assert_eq!(accepts("17090", "3 3\nRDU\nURU\nDRL", output), right, "{output:?}");
    }
    let answers = [
        ("1 1 2", true),
        ("1\n2\n2", true),
        ("1 3 2", false),
        ("1 3 1", false),
        ("2 1 2", false),
        ("0 1 2", false),
        ("1 1", false),
    ];
    for (output, right) in answers {
        assert_eq!(accepts("1607f", "1\n\n1 3\nRLR", output), right, "{output:?}");
    }
}

#[test]
fn spaces_and_line_ends_do_not_matter() {
    assert_eq!(problem("17090").solve("\r\n3 3 \r\nRDU\u{a0}\r\n\r\nU R U\r\nDRL").unwrap().output, "7\n");
    assert_eq!(problem("lc1368").solve("grid = [[1, 2],\n [4, 3]]").unwrap().output, "1\n");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let cases = [
        ("17090", " \n", "empty"),
        ("17090", "\0\x01", "binary"),
        ("17090", "RDU\nURU\nDRL", "expected `rows cols`"),
        ("17090", "0 0", "from 1"),
        ("17090", "3 3\nRDU\nURU", "ends before row 3 of 3"),
        ("17090", "999999999 999999999\nR", "length is 1"),
        ("17090", "3 3\nRDU\nUXU\nDRL", "line 3, column 2: found 'X'"),
        ("17090", "3 3\nRDU\nURUU\nDRL", "line 3, column 4"),
        ("17090", "3 3\nRDU\nURU\nDRL\nDRL", "goes on"),
        ("17090", "4 3\nRRDD\nRRDR\nDULU", "swapped: this judge writes `rows cols`, so make it `3 4`"),
        ("1261", "2 4\n0001\n1000", "swapped: this judge writes `cols rows`, so make it `4 2`"),
        ("14497", "1 2\n1 2 1 1\n*#", "the start `*` is at `1 1`"),
        ("14497", "1 2\n1 1 1 2\n*0", "needs one goal"),
        ("1607f", "999999999999\n\n1 1\nR", "ends before the size line"),
        ("2290", "[[0,1],[0]]", "row 1 has length 1"),
        ("2290", "[[]]", "empty"),
        ("1368", "[[1,5]]", "cell (0, 1) holds 5"),
        ("1368", "[[1,2]", "JSON"),
    ];
    for (name, input, cause) in cases {
        let error = problem(name).solve(input).unwrap_err().render(English);
        assert!(error.contains(cause), "{input:?}: {error}");
    }
}

#[test]
fn input_beyond_the_judges_limits_is_answered_with_a_warning() {
    for (name, input, output, cause) in [
        ("17090", "2 2\nRD\nUL", "0\n", "from 3 to 500"),
        ("16724", "1 3\nRLR", "1\n", "(0, 2) points off the grid"),
        ("1261", "2 1\n01", "1\n", "(0, 1) is a wall"),
    ] {
        let solution = problem(name).solve(input).unwrap();
        assert_eq!(solution.output, output);
        assert!(solution.warning.unwrap().get(English).contains(cause));
    }
}
