//! One file for each command.

mod breach;
mod completions;
mod connect;
mod escape;
mod explain;
mod generate;
mod repair;
mod route;
mod solve;
mod stress;

use clap::Subcommand;
use gridway::Result;

use crate::report::Outcome;

pub use stress::advise_on_dashes;

// Building only the flags of the command that runs shortens every start.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Count the cells whose arrows lead off the grid
    Escape(escape::Escape),
    /// Find the fewest walls to break, by default from top left to bottom right
    Breach(breach::Breach),
    /// Find the cheapest route over any ground, by default from top left to bottom right
    Route(route::Route),
    /// Find the walls to break so that places, or all regions, are joined
    Connect(connect::Connect),
    /// Find the fewest arrows to turn so that nothing is trapped
    Repair(repair::Repair),
    /// Answer a judge's problem, in the judge's exact input and output
    Solve(solve::Solve),
    /// Write a valid test input for a judge's problem
    Generate(generate::Generate),
    /// Find a minimal input on which your program is wrong, and name the mistake
    Stress(stress::Stress),
    /// Show an algorithm step by step, as text, a GIF or a web page
    Explain(explain::Explain),
    /// Print a shell's completion script
    Completions(completions::Completions),
}

impl Command {
    /// `describe` gives the whole command line, for its completions.
    pub fn run(self, describe: fn() -> clap::Command, threads: Option<usize>) -> Result<Outcome> {
        match self {
            Self::Escape(command) => command.run(),
            Self::Breach(command) => command.run(),
            Self::Route(command) => command.run(),
            Self::Connect(command) => command.run(),
            Self::Repair(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Stress(command) => command.run(threads),
            Self::Explain(command) => command.run(),
            Self::Completions(command) => command.run(describe()),
        }
    }
}
