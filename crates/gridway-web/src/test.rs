//! Stress tests of a program that the browser runs.

use std::time::Duration;

use gridway_learn::drivers::Driver;
use gridway_learn::stress::{self, Ending, Options, Pending, Report, Role, Run, Runner, Usage, Venue};
use gridway_learn::{Language, PROBLEMS, Phrase, Problem, Quota, say};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::json::{Result, from_js, phrase, to_js};

/// Pyodide is slower than Python is natively, and so gets this many times the time.
const PYTHON_SLOWNESS: u32 = 2;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface Problem { name: string; title: Phrase; summary: Phrase; sample: string; method: string | null }
export interface Language { name: string; extension: string }
export interface Files { entry: string; source: string; texts: Record<string, string> }
export interface Run {
  ending: "exit" | "time" | "stack" | "memory" | "output";
  /** The exit status, or else the megabytes that were too many. */
  number: number;
  output: string;
  errors: string;
  seconds: number;
}
export interface Host {
  /** Takes the program, and gives the compiler's words if it refuses it. */
  compile(files: Files): Promise<string | undefined>;
  /** Rejects to end the test. */
  run(input: string, seconds: number): Promise<Run>;
  progress(line: Phrase): void;
}
export interface Paragraph { role: "verdict" | "listing" | "advice"; title: Phrase | null; body: Phrase | null }
export interface Report {
  verdict: string;
  isPartial: boolean;
  paragraphs: Paragraph[];
  failing: { name: string; input: string } | null;
}
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;

    #[wasm_bindgen(method, catch)]
    async fn compile(this: &Host, files: JsValue) -> std::result::Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    async fn run(this: &Host, input: &str, seconds: f64) -> std::result::Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    fn progress(this: &Host, line: JsValue);
}

#[wasm_bindgen(unchecked_return_type = "Problem[]")]
pub fn problems() -> JsValue {
    let describe = |problem: &&Problem| {
        json!({
            "name": problem.name,
            "title": phrase(&problem.title()),
            "summary": phrase(&problem.summary),
            "sample": problem.samples[0],
            "method": problem.method(),
        })
    };
    to_js(&PROBLEMS.iter().map(describe).collect())
}

#[wasm_bindgen(unchecked_return_type = "Language[]")]
pub fn languages() -> JsValue {
    to_js(
        &Language::ALL
            .iter()
            .map(|it| json!({"name": it.to_string(), "extension": it.extensions()[0]}))
            .collect(),
    )
}

/// Tests a source in Python (`py`) or JavaScript (`js`).
#[wasm_bindgen(unchecked_return_type = "Report")]
pub async fn test(problem: &str, extension: &str, source: String, host: &Host) -> Result<JsValue> {
    let problem = Problem::find(problem)?;
    let language = if extension == "py" { Language::Python } else { Language::JavaScript };
    let driver = Driver::of(problem, language, &source)?;
    let mut options = Options::new(problem, Some(language), source);
    options.quota.time *= if language == Language::Python { PYTHON_SLOWNESS } else { 1 };

    let refusal = host.compile(to_js(&files(language, &options.source, driver.as_ref()))).await;
    let report = match refusal.map_err(|_| say!(INTERRUPTED))?.as_string() {
        Some(words) => Report::of_compile_error(problem, &options, words),
        None => {
            let runner = InBrowser { host, is_driven: driver.is_some() };
            stress::test(problem, &runner, &options, &|line| host.progress(to_js(&phrase(&line)))).await?
        }
    };
    Ok(to_js(&describe(&report)))
}

fn files(language: Language, source: &str, driver: Option<&Driver>) -> Value {
    let main = format!("Main.{}", language.extensions()[0]);
    let others = driver.iter().flat_map(|driver| &driver.files).map(|(name, text)| (*name, text.as_str()));
    let texts: Value = others.chain([(main.as_str(), source)]).collect();
    json!({"entry": driver.map_or(main.as_str(), |driver| driver.entry), "source": main, "texts": texts})
}

fn describe(report: &Report) -> Value {
    let paragraphs = report.paragraphs(Venue::Browser).into_iter().map(|paragraph| {
        let role = match paragraph.role {
            Role::Verdict => "verdict",
            Role::Listing => "listing",
            Role::Advice => "advice",
        };
        let words = |words: Option<Phrase>| words.as_ref().map(phrase);
        json!({"role": role, "title": words(paragraph.title), "body": words(paragraph.body)})
    });
    json!({
        "verdict": report.verdict().code(),
        "isPartial": report.is_partial(),
        "paragraphs": paragraphs.collect::<Value>(),
        "failing": report.failing_case().map(|case| json!({"name": case.name, "input": case.input})),
    })
}

struct InBrowser<'a> {
    host: &'a Host,
    is_driven: bool,
}

impl Runner for InBrowser<'_> {
    fn lanes(&self) -> usize {
        1
    }

    fn start(&self, input: String, quota: Quota) -> Pending<'_> {
        Box::pin(async move {
            let run = self.host.run(&input, quota.time.as_secs_f64()).await;
            let run = from_js(&run.map_err(|_| say!(INTERRUPTED))?);
            let text = |key: &str| run[key].as_str().unwrap_or_default();
            let number = run["number"].as_i64().unwrap_or(1);
            let ending = match text("ending") {
                "time" => Ending::OutOfTime,
                "stack" => Ending::OutOfRunnersStack,
                "memory" => Ending::OutOfMemory { megabytes: number as u64 },
                "output" => Ending::TooMuchOutput { megabytes: number as usize },
                _ if number == 0 => Ending::Success,
                _ => Ending::Status(number as i32),
            };
            let output = if self.is_driven { Driver::answer(text("output")) } else { text("output") };
            let time =
                Duration::try_from_secs_f64(run["seconds"].as_f64().unwrap_or_default()).unwrap_or_default();
            Ok(Run {
                ending,
                output: output.into(),
                errors: text("errors").into(),
                usage: Usage { time, peak_bytes: 0 },
            })
        })
    }
}
