//! The `gridway` command, as a function, so that the Python package can offer it too.
//!
//! This crate's Rust interface is internal. The command's flags and output are what is promised.

mod answer;
mod arguments;
mod commands;
mod land_args;
mod layer_args;
mod learner;
mod process;
mod program;
mod progress;
mod report;
mod saved_case;
mod story_file;
mod tips;
mod value_args;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};
use gridway::Result;
use gridway::internal::{Dialect, instruction_set};

use crate::commands::Command;
use crate::report::Outcome;

/// Answers two questions about a grid: which cells escape, and how few walls must break.
#[derive(Parser)]
#[command(name = "gridway", bin_name = "gridway", arg_required_else_help = true, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = arguments::threads, display_order = 900)]
    threads: Option<usize>,
}

const AFTER_HELP: &str = "\
A cell is ROW,COL, counted from 0 at the top left.
Exit status: 0 answered; 1 the answer is no; 2 bad usage, bad input or a failed write.
GRIDWAY_SIMD=portable|neon|avx2|avx512 caps the instruction set.";

/// Runs the command on arguments that begin with the program's name, and returns its exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    match dispatch(args) {
        Ok(outcome) => outcome as u8,
        Err(error) if report::is_closed_pipe(&error) => Outcome::Answered as u8,
        Err(error) => {
            report::say(report::ERROR, &error.render(Dialect::CommandLine));
            Outcome::Failed as u8
        }
    }
}

fn dispatch(args: impl IntoIterator<Item = OsString>) -> Result<Outcome> {
    let version = format!("{} ({})", env!("CARGO_PKG_VERSION"), instruction_set()?);
    let args: Vec<OsString> = args.into_iter().collect();
    let matches = commands::with_groups(Cli::command()).version(version).try_get_matches_from(&args);
    match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => {
            gridway::set_threads(cli.threads.unwrap_or(0));
            cli.command.run(Cli::command, cli.threads)
        }
        Err(usage) if learner::tell_in_korean(&usage, &args) => Ok(Outcome::Failed),
        Err(usage) => {
            let usage = tips::with_tip(usage);
            // There is nowhere left to report a failure to print.
            let _ = usage.print();
            Ok(if usage.use_stderr() { Outcome::Failed } else { Outcome::Answered })
        }
    }
}
