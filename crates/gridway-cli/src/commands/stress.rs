//! `gridway stress`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use gridway::{Error, Result};
use gridway_learn::stress::{self, GivenCase, Options, Verdict};
use gridway_learn::{Locale, Problem};

use crate::learner::{self, LocaleArgs};
use crate::process::Program;
use crate::report::{self, Outcome};
use crate::saved_case;

const CASES: u32 = 200;
const SHRINK_TIME: Duration = Duration::from_secs(15);
const LONGEST_SECONDS: f64 = 86_400.0;

#[derive(Args)]
#[command(after_help = "Example: gridway stress boj1261 -- python3 main.py\n\
    The command runs as given, without a shell. The exit status is 1 if it fails on some input.")]
pub struct Stress {
    /// The problem, such as boj17090 or 17090; none lists them
    problem: Option<String>,

    /// The program to test, with its arguments
    #[arg(last = true)]
    command: Vec<OsString>,

    /// Chooses the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// How many small random cases to try, between the samples and the largest cases
    #[arg(long, value_name = "N", default_value_t = CASES)]
    cases: u32,

    /// For each run [default: 5; 10 for boj16724 and boj15559; 30 for cf1607f]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,

    /// For shrinking a failure [default: 15]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    shrink_time: Option<Duration>,

    /// Start from this case
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Keep the failing case here as NAME.in and NAME.out; nothing is overwritten
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,

    /// Print one JSON object in place of the report
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    language: LocaleArgs,
}

impl Stress {
    pub fn run(self) -> Result<Outcome> {
        let problem = match &self.problem {
            Some(name) => Problem::find(name)?,
            None if self.command.is_empty() => return learner::list_problems(),
            None => return Err(Error::argument("name the problem before `--`; `gridway stress` lists them")),
        };
        self.save.as_deref().map_or(Ok(()), saved_case::check_folder)?;
        let options = Options {
            seed: self.seed,
            cases: self.cases as usize,
            time_limit: self.time_limit.unwrap_or(problem.time_limit),
            shrink_time: self.shrink_time.unwrap_or(SHRINK_TIME),
            given: self.input.as_deref().map(|path| read_case(problem, path)).transpose()?,
            locale: self.language.locale,
        };
        let progress = |line: &str| report::sum_up(|| line.to_owned());
        let found =
            Program::supervise(&self.command, |program| stress::test(problem, program, &options, &progress))?;

        // Whatever becomes of the files, the report is still printed.
        let saved = self
            .save
            .as_deref()
            .zip(found.failing_case())
            .map(|(folder, case)| saved_case::write(folder, &case));
        let files = saved.as_ref().and_then(|saved| saved.as_ref().ok());
        let repeat = self.repeat(problem);
        let printed = report::print(if self.json {
            format!("{}\n", found.json(&repeat, files))
        } else {
            found.text(&repeat, files)
        });
        saved.transpose()?;
        match printed {
            // A closed pipe must not turn a failure into a pass.
            Err(error) if !report::is_closed_pipe(&error) => Err(error),
            _ => Ok(if found.verdict() == Verdict::Accepted { Outcome::Answered } else { Outcome::No }),
        }
    }

    /// The command line that tries the same cases again.
    fn repeat(&self, problem: &Problem) -> String {
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        let locale = self.language.locale;
        let flags = [
            ("--seed", Some(self.seed.to_string())),
            ("--cases", (self.cases != CASES).then(|| self.cases.to_string())),
            ("--time-limit", self.time_limit.map(seconds)),
            ("--shrink-time", self.shrink_time.map(seconds)),
            ("--input", self.input.as_ref().map(|path| path.display().to_string())),
            ("--locale", (locale != Locale::default()).then(|| locale.code().to_owned())),
        ];
        let mut words = ["gridway", "stress", problem.name].map(String::from).to_vec();
        words.extend(flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten());
        words.push("--".to_owned());
        words.extend(self.command.iter().map(|word| word.to_string_lossy().into_owned()));
        // Only a NUL cannot be quoted, and no argument of a process holds one.
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}

fn read_case(problem: &Problem, path: &Path) -> Result<GivenCase> {
    let input = crate::arguments::input(path);
    GivenCase::read(problem, &learner::read(&input)?).map_err(|error| error.in_file(input))
}

/// Adds a tip to the error for a stray word after `stress`, which is most likely the program to test.
pub fn advise_on_dashes(mut error: clap::Error) -> clap::Error {
    let text = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    if error.kind() == ErrorKind::UnknownArgument
        && !text(ContextKind::InvalidArg).starts_with('-')
        && text(ContextKind::Usage).contains("gridway stress")
    {
        let tip = "put `--` before the command, as in `gridway stress boj1261 -- python3 main.py`";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=LONGEST_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, such as 2 or 0.5, up to a day")
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|limit| !limit.is_zero()).ok_or("expected more than 0 seconds")
}
