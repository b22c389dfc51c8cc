// Finding and making elements, and handing things to the user.

/** The element of `index.html` with this id. */
export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Found;
}

/** Strings become text, and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function onClick(id: string, listener: () => void): void {
  byId(id).addEventListener("click", listener);
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the browser has no canvas to draw on");
  return context;
}

/** Whether a key press or a paste is meant for a field. */
export function isTyping({ target }: Event): boolean {
  return target instanceof HTMLInputElement ? target.type !== "radio" : target instanceof HTMLTextAreaElement;
}

/** The capital letter of a key. On a Korean keyboard the key gives another letter, but keeps its place. */
export function letterOf({ key, code }: KeyboardEvent): string {
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
}

export function download(name: string, content: BlobPart): void {
  const link = element("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  // The browser may ask where to save before it reads the content.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Says whether it worked: a page that is not served by HTTPS has no clipboard. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
