// Sets the engine's report as elements.

import type { Paragraph, Report } from "../engine/module";
import { element } from "../page/dom";
import { locale } from "../page/language";

export function reportElements({ verdict, isPartial, paragraphs }: Report): HTMLElement[] {
  const outcome = isPartial ? "unsure" : verdict === "AC" ? "right" : "wrong";
  const of = (role: Paragraph["role"]) => paragraphs.filter((paragraph) => paragraph.role === role);
  // A terminal is read from its end, and a page from its top: so here the advice comes before the evidence.
  return [
    ...of("verdict").map((paragraph) => set(paragraph, `verdict ${outcome}`)),
    ...of("advice").map((paragraph) => set(paragraph, "advice")),
    element("div", "listings", ...of("listing").map((paragraph) => set(paragraph, "listing"))),
  ];
}

function set({ role, title, body }: Paragraph, className: string): HTMLElement {
  const block = element("div", className);
  if (title) block.append(element(role === "verdict" ? "h2" : "h3", "", title[locale()]));
  if (body && role === "listing") block.append(element("pre", "", body[locale()]));
  else if (body) block.append(element("p", "", ...withCode(body[locale()])));
  return block;
}

/** The engine puts code between backticks. */
function withCode(text: string): (Node | string)[] {
  return text.split("`").map((piece, index) => (index % 2 === 1 ? element("code", "", piece) : piece));
}
