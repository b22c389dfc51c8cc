//! `gridway solve`

use std::path::PathBuf;

use clap::Args;
use gridway::{Input, Result};
use gridway_learn::Problem;

use crate::report::{self, Outcome};
use crate::{arguments, learner};

#[derive(Args)]
pub struct Solve {
    /// The problem, such as boj17090 or 17090; none lists them
    problem: Option<String>,

    /// The input, in the judge's format; none or `-` reads standard input
    file: Option<PathBuf>,
}

impl Solve {
    pub fn run(self) -> Result<Outcome> {
        let Some(name) = self.problem else { return learner::list_problems() };
        let problem = Problem::find(&name)?;
        let input = self.file.as_deref().map_or_else(Input::stdin, arguments::input);
        let solution = problem.solve(&learner::read(&input)?).map_err(|error| error.in_file(input))?;
        solution.warning.inspect(|warning| report::say(report::WARNING, warning));
        report::print(solution.output)?;
        Ok(Outcome::Answered)
    }
}
