// The page's elements. Whatever comes from a file is set as text.
import type { Diagnostic } from "../src/errors.js";

export const element = (id: string) => document.getElementById(id) as HTMLElement;
export const input = (id: string) => element(id) as HTMLInputElement;

export function make(tag: string, ...content: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

export interface Choice {
  label: string;
  note?: string;
  isChosen: boolean;
  choose(): void;
}

/** Fills a section with a button for each, or hides it if there are none. */
export function showChoices(id: string, choices: readonly Choice[]): void {
  const list = element(id);
  const focused = [...list.children].findIndex((button) => button === document.activeElement);
  const buttons = choices.map((choice) => {
    const button = make("button", choice.label, choice.note === undefined ? "" : make("small", choice.note));
    button.ariaPressed = String(choice.isChosen);
    button.onclick = () => choice.choose();
    return button;
  });
  list.replaceChildren(...buttons);
  list.parentElement?.toggleAttribute("hidden", choices.length === 0);
  buttons[focused]?.focus({ preventScroll: true });
}

export function placeOf({ file, line, jsonPath }: Diagnostic): string {
  return [line > 0 ? `${file}:${line}` : file, jsonPath].filter(Boolean).join(" ");
}

export function showDiagnostics(diagnostics: readonly Diagnostic[]): void {
  const items = diagnostics.map((diagnostic) => {
    const item = make("li", make("code", placeOf(diagnostic) || diagnostic.severity), diagnostic.message);
    item.className = diagnostic.severity;
    return item;
  });
  element("diagnostics").replaceChildren(...items);
}

/** "" hides it. */
export function showFailure(message: string): void {
  element("failure").textContent = message;
  element("failure").hidden = message === "";
}

export function download(name: string, blob: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
