//! `gridway stress`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use gridway::internal::names_stdout;
use gridway_learn::stress::{self, GivenCase, Options, Report, Sequel, Verdict};
use gridway_learn::{Language, Phrase, Problem, Quota, Result, say};

use crate::learner::{LocaleArgs, Speaker, name_of};
use crate::process::{Supervisor, in_lanes};
use crate::program::{Built, Program, Source, language_of};
use crate::report::{self, Outcome};
use crate::story_file::StoryFile;
use crate::{arguments, saved_case};

const LONGEST_SECONDS: f64 = 86_400.0;

#[derive(Args)]
#[command(after_help = "Examples: gridway stress 1261 main.cpp\n          gridway stress 1261 -- ./a.out\n\
    A command runs as given, without a shell. The exit status is 1 if the program fails.")]
pub struct Stress {
    /// The problem, such as boj17090 or 17090; none lists them
    problem: Option<String>,

    /// Your solution, in C, C++, Python, Java, Kotlin, JavaScript or Rust
    source: Option<PathBuf>,

    /// Or else the command that runs it
    #[arg(last = true)]
    command: Vec<OsString>,

    /// Chooses the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// How many small random cases to try, between the samples and the largest cases
    #[arg(long, value_name = "N", default_value_t = Options::CASES)]
    cases: u32,

    /// Processor time for each run [default: 5; 10 for boj16724 and boj15559; 30 for cf1607f]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,

    /// Hold the program to the judge's own limits on time and memory
    #[arg(long)]
    judge_limits: bool,

    /// For shrinking a failure [default: 15]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    shrink_time: Option<Duration>,

    /// Start from this case
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Keep the failing case here as NAME.in and NAME.out; nothing is overwritten
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,

    /// Show the failing case solved step by step (.html, .gif, .txt)
    #[arg(long, value_name = "FILE")]
    explain: Option<PathBuf>,

    /// Print one JSON object in place of the report
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    speech: LocaleArgs,
}

impl Stress {
    /// `threads` is how many runs go on at once.
    pub fn run(self, threads: Option<usize>) -> gridway::Result<Outcome> {
        self.speech.speak(self.json, |speaker| {
            let problem = match &self.problem {
                None if self.command.is_empty() => return speaker.list_problems(),
                Some(name) if Language::of_file(name).is_none() => Problem::find(name)?,
                _ => return Err(say!(PROBLEM_FIRST).into()),
            };
            if self.source.is_some() && !self.command.is_empty() {
                return Err(say!(SOURCE_AND_COMMAND).into());
            }
            let source = self.source.as_deref().map(Source::read).transpose()?;
            self.save.as_deref().map_or(Ok(()), saved_case::check_folder)?;
            let story_file = self.explain.as_deref().map(|path| self.check_story_file(path)).transpose()?;
            let options = self.options(problem, source.as_ref(), speaker)?;
            let lanes =
                threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
            let found = self.test(problem, source.as_ref(), &options, lanes, speaker)?;
            if found.needs_one_lane {
                speaker.note(&say!(ONE_AT_A_TIME));
            }
            self.conclude(problem, &found, story_file.as_ref(), self.repeat(problem, threads), speaker)
        })
    }

    fn check_story_file(&self, path: &Path) -> Result<StoryFile> {
        if names_stdout(path) {
            return Err(say!(EXPLAIN_NEEDS_FILE).into());
        }
        StoryFile::check(path, self.input.as_deref().map(arguments::input).as_ref())
    }

    fn options(&self, problem: &Problem, source: Option<&Source>, speaker: Speaker) -> Result<Options> {
        let language = source.map(|source| source.language).or_else(|| language_of(self.command.first()?));
        let judges = problem.quota(language).filter(|_| self.judge_limits);
        let megabytes = judges.and_then(|quota| quota.megabytes);
        if self.judge_limits && megabytes.is_none() {
            speaker.warn(&if judges.is_some() { say!(NO_MEMORY_LIMIT) } else { say!(NO_JUDGE_LIMITS) });
        }
        let usual =
            Options::new(problem, language, source.map(|source| source.text.clone()).unwrap_or_default());
        let time = self.time_limit.or(judges.map(|quota| quota.time)).unwrap_or(usual.quota.time);
        let read_case = |path: &Path| {
            let input = arguments::input(path);
            GivenCase::read(problem, &speaker.read(&input)?).map_err(|error| error.in_file(name_of(&input)))
        };
        Ok(Options {
            seed: self.seed,
            cases: self.cases as usize,
            quota: Quota { time, megabytes },
            shrink_time: self.shrink_time.unwrap_or(usual.shrink_time),
            given: self.input.as_deref().map(read_case).transpose()?,
            ..usual
        })
    }

    fn test(
        &self,
        problem: &'static Problem,
        source: Option<&Source>,
        options: &Options,
        lanes: usize,
        speaker: Speaker,
    ) -> Result<Report> {
        let progress = |line: Phrase| report::sum_up(|| line.get(speaker.locale).to_owned());
        Supervisor::over(|supervisor| {
            let built = match source {
                Some(source) => {
                    progress(say!(COMPILING, file = source.name));
                    source.build(problem, options.quota.megabytes, supervisor)?
                }
                None => Built::Program(Program::of_command(&self.command)?),
            };
            match built {
                Built::Refused(words) => Ok(Report::of_compile_error(problem, options, words)),
                Built::Program(program) => in_lanes(
                    lanes,
                    &|input, bounds, called_off| program.run(supervisor, input, bounds, called_off),
                    |runner| pollster::block_on(stress::test(problem, runner, options, &progress)),
                ),
            }
        })
    }

    /// Writes the files, and prints the report whatever becomes of them.
    fn conclude(
        &self,
        problem: &Problem,
        found: &Report,
        story_file: Option<&StoryFile>,
        repeat: String,
        speaker: Speaker,
    ) -> Result<Outcome> {
        let locale = speaker.locale;
        let case = found.failing_case();
        let saved =
            self.save.as_deref().zip(case.as_ref()).map(|(folder, case)| saved_case::write(folder, case));
        let explained = story_file.zip(self.explain.as_ref()).and_then(|(story_file, path)| {
            let file = path.display().to_string();
            let case = case.as_ref().ok_or_else(|| say!(NO_FAILING_CASE).into());
            match case.and_then(|case| problem.story(&case.input, problem.lesson(None)?)) {
                Ok((story, _)) => Some(story_file.write(&story, locale).map(|()| file)),
                Err(cause) => {
                    speaker.note(&say!(NOT_EXPLAINED, file, cause));
                    None
                }
            }
        });
        let sequel = Sequel {
            repeat,
            saved: saved.as_ref().and_then(|saved| saved.as_ref().ok().cloned()),
            explained: explained.as_ref().and_then(|explained| explained.as_ref().ok().cloned()),
        };
        let printed = report::print(if self.json {
            format!("{}\n", found.json(locale, &sequel))
        } else {
            found.text(locale, &sequel)
        });
        saved.transpose()?;
        explained.transpose()?;
        match printed {
            // A closed pipe must not turn a failure into a pass.
            Err(error) if !report::is_closed_pipe(&error) => Err(error.into()),
            _ => Ok(if found.verdict() == Verdict::Accepted { Outcome::Answered } else { Outcome::No }),
        }
    }

    /// The command line that tries the same cases again.
    fn repeat(&self, problem: &Problem, threads: Option<usize>) -> String {
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        let flags = [
            ("--seed", Some(self.seed.to_string())),
            ("--cases", (self.cases != Options::CASES).then(|| self.cases.to_string())),
            ("--time-limit", self.time_limit.map(seconds)),
            ("--shrink-time", self.shrink_time.map(seconds)),
            ("--input", self.input.as_ref().map(|path| path.display().to_string())),
            ("--threads", threads.map(|threads| threads.to_string())),
            ("--locale", self.speech.locale.map(|locale| locale.code().to_owned())),
        ];
        let mut words = ["gridway", "stress", problem.name].map(String::from).to_vec();
        words.extend(self.source.as_ref().map(|path| path.display().to_string()));
        words.extend(flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten());
        words.extend(self.judge_limits.then(|| "--judge-limits".to_owned()));
        words.extend(self.source.is_none().then(|| "--".to_owned()));
        words.extend(self.command.iter().map(|word| word.to_string_lossy().into_owned()));
        // Only a NUL cannot be quoted, and no argument of a process holds one.
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=LONGEST_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, such as 2 or 0.5, up to a day")
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|limit| !limit.is_zero()).ok_or("expected more than 0 seconds")
}
