use super::*;
use crate::explain::GridReader;
use crate::{Locale, PROBLEMS, Problem};

const FILLS: [Fill; 5] = [Fill::Blank, Fill::Snake, Fill::Maze, Fill::Caves, Fill::Noise];
const SHAPES: [(usize, usize); 7] = [(1, 1), (1, 9), (8, 1), (2, 2), (7, 7), (12, 17), (40, 33)];

fn sketches() -> impl Iterator<Item = (Fill, Sketch)> {
    let examples = [Sketch::escape_example(), Sketch::breach_example()].into_iter();
    let sized = examples.flat_map(|it| SHAPES.map(|shape| it.resized(shape.into()).unwrap()));
    sized.zip(0..).flat_map(|(it, seed)| FILLS.map(|fill| (fill, it.filled(fill, seed))))
}

fn problem(name: &str) -> &'static Problem {
    Problem::find(name).unwrap()
}

#[test]
fn the_answer_is_the_judges_and_the_marks_agree_with_it() {
    for (_, sketch) in sketches() {
        let (judge, counted) =
            if sketch.ends.is_some() { ("1261", Mark::Broken) } else { ("17090", Mark::Escapes) };
        let expected = problem(judge).solve(&sketch.to_input(problem(judge)).unwrap().0).unwrap().output;
        let solved = sketch.solve().unwrap();
        assert_eq!(format!("{}\n", solved.number), expected);
        assert_eq!(solved.marks.iter().filter(|&&mark| mark == counted).count() as u64, solved.number);
    }
}

#[test]
fn a_repair_shows_its_turns_and_frees_every_cell() {
    for (_, sketch) in sketches().filter(|(_, sketch)| sketch.ends.is_none()) {
        let repaired = sketch.repair().unwrap();
        let turned =
            sketch.codes().iter().zip(repaired.sketch.codes()).filter(|(before, after)| before != after);
        assert_eq!(turned.count() as u64, repaired.number);
        assert_eq!(
            repaired.marks.iter().filter(|&&mark| mark == Mark::Turned).count() as u64,
            repaired.number
        );
        assert_eq!(repaired.sketch.solve().unwrap().number, sketch.codes().len() as u64);
    }
}

#[test]
fn a_maze_has_a_way() {
    for (_, sketch) in sketches().filter(|(fill, _)| *fill == Fill::Maze) {
        let Shape { rows, cols } = sketch.shape();
        // The goal of a grid with two even sides is in the outer wall's corner.
        let expected =
            if sketch.ends.is_some() { usize::from(rows % 2 == 0 && cols % 2 == 0) } else { rows * cols };
        assert_eq!(sketch.solve().unwrap().number, expected as u64);
    }
}

#[test]
fn links_and_inputs_give_the_sketch_back() {
    for (_, sketch) in sketches() {
        assert_eq!(Sketch::from_link(&sketch.to_link()).unwrap(), sketch);
        for problem in PROBLEMS.into_iter().filter(|problem| sketch.suits(problem)) {
            if let (input, None) = sketch.to_input(problem).unwrap() {
                assert_eq!(Sketch::from_input(&input, problem).unwrap().0, sketch, "{input}");
            }
        }
    }
}

#[test]
fn the_engines_grids_give_the_sketch_back() {
    for (_, sketch) in sketches() {
        let back = match sketch.ends {
            Some(ends) => Sketch::from_walls(&sketch.walls().unwrap().0, ends),
            None => Sketch::from_arrows(&sketch.arrows().unwrap()),
        };
        assert_eq!(back.unwrap(), sketch);
    }
}

#[test]
fn the_form_of_links_stays() {
    let read = |link, judge| Sketch::from_link(link).unwrap().to_input(problem(judge)).unwrap().0;
    assert_eq!(read("escape.2.3.5AE", "17090"), "2 3\nRDL\nUDR\n");
    assert_eq!(read("breach.2.3.3.2.Eg", "14497"), "2 3\n2 1 1 3\n01#\n*10\n");
}

#[test]
fn a_damaged_link_is_refused() {
    let links = [
        "",
        "escape",
        "escape.2.3.5A",
        "escape.2.3.5AEA",
        "escape.0.3.",
        "escape.2.3.1.2.5AE",
        "breach.2.3.Eg",
    ];
    for link in
        links.into_iter().chain(["breach.2.3.6.2.Eg", "escape.99999999999.99999999999.AA", "maze.2.3.5AE"])
    {
        assert!(Sketch::from_link(link).is_err(), "{link}");
    }
}

#[test]
fn a_pasted_input_says_how_it_was_read() {
    let read = |text| {
        let (sketch, how) = Sketch::from_input(text, problem("1261")).unwrap();
        (sketch.codes().to_vec(), how.get(Locale::English).to_owned())
    };
    assert_eq!(read("\u{feff}2 1\r\n0 1\r\n"), (vec![0, 1], "Read as an input of Baekjoon 1261.".to_owned()));
    assert_eq!(read("2\n10\n11"), (vec![0, 1, 0, 0], "Read as an input of Baekjoon 2665.".to_owned()));
    assert!(read("2\n\n1 1\nU\n\n1 1\nL").1.contains("first of 2"));
    assert!(read("1 2\n1 1 1 2\n*#").1.ends_with("plus 1."));
}

#[test]
fn a_slip_in_an_input_is_pointed_at_whichever_sort_of_grid_is_drawn() {
    for (text, likely) in
        ["2 2\n00\n0x", "2 2\nRD\nUx"].into_iter().flat_map(|it| [(it, "1261"), (it, "17090")])
    {
        let error = Sketch::from_input(text, problem(likely)).unwrap_err();
        assert!(error.render(Locale::English).starts_with("line 3, column 2"), "{text} as {likely}");
    }
}

#[test]
fn the_ends_stay_open_and_apart() {
    let mut sketch = Sketch::breach_example();
    sketch.paint(0, 1);
    sketch.move_end(1, 0);
    assert_eq!(sketch, Sketch::breach_example());
    sketch.move_end(0, 3);
    assert_eq!((sketch.codes()[3], sketch.ends.unwrap()[0]), (OPEN, Cell { row: 0, col: 3 }));
    assert!(sketch.to_input(problem("1261")).unwrap().1.is_some());
    assert_eq!(sketch.resized((1, 2).into()).unwrap().ends, Some([(0, 0).into(), (0, 1).into()]));
    assert!(sketch.resized((0, 2).into()).is_err() && sketch.resized((2, 501).into()).is_err());
}
