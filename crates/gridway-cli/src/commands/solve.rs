//! `gridway solve`

use std::path::PathBuf;

use clap::Args;
use gridway::Input;
use gridway_learn::Problem;

use crate::arguments;
use crate::learner::{LocaleArgs, name_of};
use crate::report::{self, Outcome};

#[derive(Args)]
pub struct Solve {
    /// The problem, such as boj17090 or 17090; none lists them
    problem: Option<String>,

    /// The input, in the judge's format; none or `-` reads standard input
    file: Option<PathBuf>,

    #[command(flatten)]
    speech: LocaleArgs,
}

impl Solve {
    pub fn run(self) -> gridway::Result<Outcome> {
        self.speech.speak(false, |speaker| {
            let Some(name) = &self.problem else { return speaker.list_problems() };
            let problem = Problem::find(name)?;
            let input = self.file.as_deref().map_or_else(Input::stdin, arguments::input);
            let solution =
                problem.solve(&speaker.read(&input)?).map_err(|error| error.in_file(name_of(&input)))?;
            solution.warning.inspect(|warning| speaker.warn(warning));
            report::print(solution.output)?;
            Ok(Outcome::Answered)
        })
    }
}
