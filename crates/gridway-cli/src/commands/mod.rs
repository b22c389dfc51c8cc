//! One file for each command.

mod breach;
mod catchments;
mod completions;
mod connect;
mod drain;
mod escape;
mod explain;
mod generate;
mod repair;
mod rivers;
mod route;
mod solve;
mod stress;

use clap::Subcommand;
use gridway::Result;

use crate::report::Outcome;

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
    /// Fill an elevation model, and give every cell a flow direction
    Drain(drain::Drain),
    /// Find the river network, as lines with their Strahler order
    Rivers(rivers::Rivers),
    /// Outline the catchments of gauges, as polygons with their km²
    Catchments(catchments::Catchments),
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

/// The commands as `--help` lists them.
const GROUPS: [(&str, &[&str]); 4] = [
    ("Elevation models and flow directions", &["drain", "rivers", "catchments", "escape", "repair"]),
    ("Walls, maps and routes", &["breach", "route", "connect"]),
    ("Judge problems", &["solve", "generate", "stress", "explain"]),
    ("Other commands", &["completions"]),
];

/// Lists the commands under a heading for each kind of work, which clap cannot do by itself.
pub fn with_groups(command: clap::Command) -> clap::Command {
    let (heading, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        template += &format!("\n{heading}{title}:{heading:#}\n");
        for name in names {
            let about =
                command.find_subcommand(name).and_then(clap::Command::get_about).cloned().unwrap_or_default();
            template += &format!("  {literal}{name:11}{literal:#}  {about}\n");
        }
    }
    template += &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(template)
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
            Self::Drain(command) => command.run(),
            Self::Rivers(command) => command.run(),
            Self::Catchments(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Stress(command) => command.run(threads),
            Self::Explain(command) => command.run(),
            Self::Completions(command) => command.run(describe()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_lists_every_command_once() {
        let all = Command::augment_subcommands(clap::Command::new("gridway"));
        let mut names: Vec<_> = all.get_subcommands().map(clap::Command::get_name).collect();
        let mut listed: Vec<_> = GROUPS.iter().flat_map(|group| group.1).copied().collect();
        names.sort_unstable();
        listed.sort_unstable();
        assert_eq!(names, listed);
    }
}
