// The drawn grid as a judge's input, to copy out or to paste in.

import { type Phrase, problems, Sketch } from "../engine/module";
import { byId, copy, isTyping, onClick } from "../page/dom";
import { causeOf, option, tell } from "../page/language";
import { WORDS } from "../page/words";
import type { Drawing } from "./drawing";

/** `report` says, beside the grid, what came of a paste. */
export function offerJudgeInput(drawing: Drawing, report: (phrase: Phrase) => void): void {
  const dialog = byId<HTMLDialogElement>("input-dialog");
  const problem = byId<HTMLSelectElement>("input-problem");
  const text = byId<HTMLTextAreaElement>("input-text");
  const message = byId("input-message");
  /** The text as it was last written from the grid. Any other is the user's. */
  let written = "";

  function write(): void {
    const input = drawing.sketch.toInput(problem.value);
    text.value = written = input.text;
    tell(message, input.warning);
  }

  function read(input: string, likelyProblem: string, onError: (cause: Phrase) => void): void {
    try {
      const { link, how } = Sketch.fromInput(input, likelyProblem);
      drawing.open(link);
      dialog.close();
      report(how);
    } catch (thrown) {
      onError(causeOf(thrown));
    }
  }

  onClick("open-input", () => {
    const [names, chosen] = [drawing.sketch.problems(), problem.value];
    const suited = problems().filter(({ name }) => names.includes(name));
    problem.replaceChildren(...suited.map(({ name, title }) => option(name, title)));
    if (names.includes(chosen)) problem.value = chosen;
    write();
    dialog.showModal();
    text.select();
  });
  problem.addEventListener("change", () => text.value === written && write());
  onClick("use-input", () => read(text.value, problem.value, (cause) => tell(message, cause)));
  onClick("close-input", () => dialog.close());
  onClick("copy-input", async () => {
    text.select();
    tell(message, (await copy(text.value)) ? WORDS.copied : WORDS.copySelection);
  });
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text");
    if (pasted && !byId("draw").hidden && !isTyping(event))
      read(pasted, drawing.sketch.problems()[0], report);
  });
}
