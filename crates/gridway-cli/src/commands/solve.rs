//! `gridway solve`

use std::path::PathBuf;

use clap::Args;
use gridway::Result;
use gridway_io::Input;
use gridway_learn::Problem;

use crate::learner;
use crate::report::{self, Outcome};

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
        let input = Input::from_argument(self.file.as_deref());
        let solution = problem.solve(&learner::read(&input)?).map_err(|error| error.in_file(input))?;
        report::say_all(report::WARNING, solution.warning.map(Into::into));
        report::print(solution.output)?;
        Ok(Outcome::Answered)
    }
}
