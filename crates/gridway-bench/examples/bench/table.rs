//! Timing, checking and printing.

use std::fmt::Debug;
use std::time::Instant;

use gridway_core::{Error, Result};

/// The best time of some runs in nanoseconds, and the last result. Freeing a result is not timed.
pub fn best_of<R>(runs: usize, mut work: impl FnMut() -> Result<R>) -> Result<(f64, R)> {
    let mut best = f64::INFINITY;
    for left in (0..runs.max(1)).rev() {
        let start = Instant::now();
        let result = std::hint::black_box(work()?);
        best = best.min(start.elapsed().as_nanos() as f64);
        if left == 0 {
            return Ok((best, result));
        }
    }
    unreachable!("there is always a last run")
}

pub fn check<T: PartialEq + Debug>(what: &str, found: T, expected: T) -> Result<()> {
    if found == expected {
        Ok(())
    } else {
        Err(Error::input(format!("{what}: {found:?}, and not {expected:?}")))
    }
}

/// A Markdown table of figures that is printed as it grows.
pub struct Table {
    columns: Vec<Vec<Option<f64>>>,
}

impl Table {
    pub fn new(title: &str, columns: &[&str]) -> Self {
        println!("\n| {title} | {} |\n| ---{} |", columns.join(" | "), " | ---:".repeat(columns.len()));
        Self { columns: vec![Vec::new(); columns.len()] }
    }

    pub fn row(&mut self, name: &str, figures: Vec<Option<f64>>) {
        let show = |figure: &Option<f64>| match *figure {
            Some(figure @ ..9.995) => format!("{figure:.2}"),
            Some(figure @ ..99.95) => format!("{figure:.1}"),
            Some(figure) => format!("{figure:.0}"),
            None => "-".to_owned(),
        };
        println!("| {name} | {} |", figures.iter().map(show).collect::<Vec<_>>().join(" | "));
        self.columns.iter_mut().zip(figures).for_each(|(column, figure)| column.push(figure));
    }

    pub fn end_with_mean(mut self) {
        let mean = |column: &Vec<Option<f64>>| {
            let logs: Option<f64> = column.iter().map(|figure| figure.map(f64::ln)).sum();
            logs.filter(|_| !column.is_empty()).map(|logs| (logs / column.len() as f64).exp())
        };
        self.row("**geometric mean**", self.columns.iter().map(mean).collect());
    }
}
