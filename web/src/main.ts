// Starts the engine, joins the four parts, and shows the one that the address names.

import { Drawing } from "./draw/drawing";
import { DrawPart } from "./draw/part";
import { instructionSet } from "./engine/module";
import { startEngine } from "./engine/start";
import { FilePart } from "./file/part";
import { onAddress, readAddress, writeAddress } from "./page/address";
import { byId } from "./page/dom";
import { startLanguage, tell } from "./page/language";
import { startTheme } from "./page/theme";
import { WORDS } from "./page/words";
import { TestPart } from "./test/part";
import { WatchPart } from "./watch/part";

const PARTS = ["draw", "watch", "test", "file"];

function start(): void {
  document.documentElement.dataset.kernels = instructionSet();
  const tabs = [...document.querySelectorAll<HTMLButtonElement>("nav button")];
  const drawing = new Drawing();
  const watch = new WatchPart(drawing);
  const draw = new DrawPart(drawing, () => {
    watch.chooseDrawing();
    goWatching();
  });
  new TestPart((problem, input) => {
    watch.chooseInput(problem, input);
    goWatching();
  });
  new FilePart(() => go("file"));

  function show(): void {
    const part = PARTS.find((name) => name === readAddress("part")) ?? PARTS[0];
    for (const name of PARTS) byId(name).hidden = name !== part;
    for (const tab of tabs) tab.ariaCurrent = tab.value === part ? "page" : null;
    byId("question").hidden = part !== "draw" && part !== "watch";
    watch.setShown(part === "watch");
  }

  function go(part: string): void {
    if (!byId(part).hidden) return;
    writeAddress({ part }, "as a new page");
    show();
    // The control that was used may have gone with its part.
    tabs.find((tab) => tab.value === part)?.focus();
  }

  /** On a phone, the player's controls lie below the first screen. */
  function goWatching(): void {
    go("watch");
    byId("player").scrollIntoView({ block: "nearest" });
  }

  function followAddress(): void {
    draw.openLink(readAddress("grid"));
    show();
  }

  for (const tab of tabs) tab.addEventListener("click", () => go(tab.value));
  onAddress(followAddress);
  document.querySelector("main")?.removeAttribute("hidden");
  followAddress();
}

startTheme();
startLanguage();
startEngine().then(start, () => tell(byId("cannot-start"), WORDS.cannotStart));
