//! `gridway completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use gridway_core::Result;

use crate::Cli;
use crate::report::{self, Outcome};

#[derive(Args)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<Outcome> {
        // Gathered first, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "gridway", &mut script);
        report::print(script).map(|()| Outcome::Answered)
    }
}
