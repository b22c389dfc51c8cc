// Test: the pasted solution, the test of it in two workers, and the report.

import { proxy } from "comlink";
import wrongJavaScript from "../../../examples/breach_wrong.js?raw";
import wrongPython from "../../../examples/breach_wrong.py?raw";
import { type Host, languages, type Problem, problems, type Report } from "../engine/module";
import { EngineWorker } from "../engine/start";
import { byId, download, onClick } from "../page/dom";
import { causeOf, fill, locale, onLanguage, option, say, tell } from "../page/language";
import { recall, remember } from "../page/storage";
import { WORDS } from "../page/words";
import { canRun, Supervisor } from "./programs/supervisor";
import { reportElements } from "./report";

const EXAMPLES: Record<string, string> = { py: wrongPython, js: wrongJavaScript };
const EXAMPLE_PROBLEM = "boj1261";

export class TestPart {
  readonly #problems = problems();
  readonly #fields = {
    problem: byId<HTMLSelectElement>("problem"),
    language: byId<HTMLSelectElement>("language"),
    source: byId<HTMLTextAreaElement>("source"),
  };
  /** They outlive a test, so that Python is loaded once. */
  readonly #supervisors: Record<string, Supervisor> = {};
  #underWay: { engine: EngineWorker; supervisor: Supervisor } | null = null;
  #tested: { problem: Problem; report: Report } | null = null;

  constructor(watch: (problem: Problem, input: string) => void) {
    const { problem, language, source } = this.#fields;
    const runnableFirst = languages().sort(
      (a, b) => Number(canRun(b.extension)) - Number(canRun(a.extension)),
    );
    language.append(...runnableFirst.map(({ name, extension }) => new Option(name, extension)));
    problem.append(...this.#problems.map(({ name, title }) => option(name, title)));
    problem.value = EXAMPLE_PROBLEM;
    for (const name of ["problem", "language", "source"] as const) {
      const field = this.#fields[name];
      field.value = recall(name) ?? field.value;
      field.addEventListener("input", () => {
        if (field !== source) this.#clear();
        this.#keep();
      });
    }

    onClick("run", () => (this.#underWay ? this.#stop() : this.#test()));
    onClick("example", () => {
      problem.value = EXAMPLE_PROBLEM;
      source.value = EXAMPLES[language.value];
      this.#keep();
      byId("run").focus();
      this.#test();
    });
    onClick(
      "watch-failing",
      () => this.#tested?.report.failing && watch(this.#tested.problem, this.#tested.report.failing.input),
    );
    onClick("save-failing", () => {
      const failing = this.#tested?.report.failing;
      if (failing) download(`${failing.name}.in`, failing.input);
    });
    onLanguage(() => this.#show());
    this.#show();
  }

  get #problem(): Problem {
    return this.#problems[Math.max(0, this.#fields.problem.selectedIndex)];
  }

  #keep(): void {
    const kept = (["problem", "language", "source"] as const).map((name) =>
      remember(name, this.#fields[name].value),
    );
    if (kept.includes(false)) tell(byId("test-message"), WORDS.notKept);
    this.#show();
  }

  #show(): void {
    const { language, source } = this.#fields;
    const { name, summary, sample, method } = this.#problem;
    const isRunnable = canRun(language.value);
    say(byId("problem-summary"), summary);
    byId("problem-sample").textContent = sample;
    source.placeholder = (method ? fill(WORDS.pasteMethod, { method }) : WORDS.pasteProgram)[locale()];

    say(byId("run"), this.#underWay ? WORDS.stop : WORDS.run).hidden = !isRunnable;
    // It never replaces the user's own code.
    byId("example").hidden = !isRunnable || source.value.trim() !== "" || this.#underWay !== null;
    byId("progress").hidden = !this.#underWay;
    byId("about-test").hidden = this.#underWay !== null || this.#tested !== null;
    byId("report").replaceChildren(...(this.#tested ? reportElements(this.#tested.report) : []));
    byId("failing").hidden = !this.#tested?.report.failing;

    const file = `main.${language.value}`;
    const values = { file, language: language.selectedOptions[0]?.text ?? "" };
    byId("command").hidden = isRunnable && !this.#tested;
    say(byId("command-why"), fill(isRunnable ? WORDS.sameByCommand : WORDS.otherLanguages, values));
    byId("command-line").textContent =
      `gridway stress ${name} ${file}${locale() === "ko" ? " --locale ko" : ""}`;
  }

  /** Ends any test, and takes its report away. */
  #clear(): void {
    this.#underWay?.engine.end();
    this.#underWay?.supervisor.end();
    this.#underWay = this.#tested = null;
    tell(byId("test-message"), null);
  }

  #stop(): void {
    this.#clear();
    tell(byId("test-message"), WORDS.stopped);
    this.#show();
  }

  async #test(): Promise<void> {
    const [problem, extension, source] = [
      this.#problem,
      this.#fields.language.value,
      this.#fields.source.value,
    ];
    this.#clear();
    if (source.trim() === "") {
      this.#fields.source.focus();
      this.#show();
      return tell(byId("test-message"), WORDS.pasteProgram);
    }
    this.#supervisors[extension] ??= new Supervisor(extension);
    const [engine, supervisor] = [new EngineWorker(), this.#supervisors[extension]];
    this.#underWay = { engine, supervisor };
    say(byId("stage"), extension === "py" ? WORDS.loadingPython : WORDS.progress);
    byId("runs").hidden = true;
    this.#show();
    try {
      await supervisor.load().catch(() => Promise.reject(WORDS.cannotLoad));
      const report = await engine.ask((jobs) =>
        jobs.test(problem.name, extension, source, proxy(hostOf(supervisor))),
      );
      this.#tested = { problem, report };
    } catch (thrown) {
      supervisor.end();
      tell(byId("test-message"), causeOf(thrown));
    }
    engine.end();
    this.#underWay = null;
    this.#show();
    // On a phone the report lies below the screen. But the user may have gone back to typing.
    if (document.activeElement !== this.#fields.source) byId("report").focus();
  }
}

function hostOf(supervisor: Supervisor): Host {
  let runs = 0;
  return {
    compile: (files) => supervisor.compile(files),
    run(input, seconds) {
      tell(byId("runs"), fill(WORDS.runs, { runs: ++runs }));
      return supervisor.run(input, seconds);
    },
    progress: (line) => void say(byId("stage"), line),
  };
}
