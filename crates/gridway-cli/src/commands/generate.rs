//! `gridway generate`

use clap::Args;
use gridway_learn::Problem;

use crate::learner::LocaleArgs;
use crate::report::{self, Outcome};

#[derive(Args)]
#[command(after_help = "A kind, size and seed give the same bytes in every release.")]
pub struct Generate {
    /// The problem, such as boj17090 or 17090; none lists them
    problem: Option<String>,

    /// What the grid is like, such as longest-path or largest; --list shows all
    #[arg(long, value_name = "NAME", default_value = "random")]
    kind: String,

    /// How many rows [default: depends on the kind]
    #[arg(long, value_name = "N")]
    rows: Option<usize>,

    /// How many columns [default: depends on the kind]
    #[arg(long, value_name = "N")]
    cols: Option<usize>,

    /// Chooses the random cells
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// List the problem's kinds
    #[arg(long)]
    list: bool,

    #[command(flatten)]
    speech: LocaleArgs,
}

impl Generate {
    pub fn run(self) -> gridway::Result<Outcome> {
        self.speech.speak(false, |speaker| {
            let Some(name) = &self.problem else { return speaker.list_problems() };
            let problem = Problem::find(name)?;
            if self.list {
                return speaker.list(problem.kinds());
            }
            report::print(problem.generate(&self.kind, (self.rows, self.cols), self.seed)?)?;
            Ok(Outcome::Answered)
        })
    }
}
