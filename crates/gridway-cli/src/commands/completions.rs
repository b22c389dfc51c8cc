//! `gridway completions`

use clap::Args;
use clap_complete::Shell;
use gridway::Result;

use crate::report::{self, Outcome};

#[derive(Args)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut command_line: clap::Command) -> Result<Outcome> {
        // Gathered first, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command_line, "gridway", &mut script);
        report::print(script).map(|()| Outcome::Answered)
    }
}
