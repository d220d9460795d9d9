// The shadow tree of <kineo-player>.

const css = `
:host { display: inline-flex; flex-direction: column; position: relative; width: 300px; max-width: 100%;
  aspect-ratio: 1; box-sizing: border-box; vertical-align: middle; }
:host([hidden]), [hidden], :host(:not([controls])) [part=controls] { display: none !important; }
div:first-child { position: relative; flex: 1; min-height: 0; }
canvas, [part=message] { position: absolute; inset: 0; width: 100%; height: 100%; box-sizing: border-box; }
[part=message] { margin: 0; padding: 12px; overflow: auto; font: 12px/1.5 ui-monospace, monospace;
  white-space: pre-wrap; overflow-wrap: anywhere; color: #8c1d18; background: #fdecea; border-radius: 8px; }
[part=controls] { display: flex; align-items: center; gap: 8px; margin: 4px; padding: 2px 10px 2px 2px;
  border-radius: 20px; background: #1e1b2ee6; color: #fff; color-scheme: dark; font: 13px system-ui, sans-serif; }
button { flex: none; width: 32px; height: 32px; padding: 7px; border: 0; border-radius: 50%;
  background: none; color: inherit; cursor: pointer; }
button:hover { background: #fff2; }
svg { display: block; fill: currentColor; }
input { flex: 1; min-width: 0; margin: 0; accent-color: var(--kineo-accent, #ff9d4d); }
select { max-width: 40%; border: 0; background: none; color: inherit; font: inherit; cursor: pointer; }
option { background: #1e1b2e; }`;

const icons = { play: "M4 2l12 7-12 7z", pause: "M3 2h4v14H3zM11 2h4v14h-4z" };
let sheet: CSSStyleSheet | undefined;

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: Node[]
) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export class View {
  readonly canvas = make("canvas", { part: "canvas", role: "img" });
  readonly toggle = make("button", { type: "button" });
  readonly scrubber = make("input", { type: "range", step: "any", "aria-label": "Time" });
  readonly clips = make("select", { "aria-label": "Clip" });
  readonly #controls = make("div", { part: "controls" }, this.toggle, this.scrubber, this.clips);
  readonly #message = make("pre", { part: "message", role: "alert", hidden: "" });
  readonly #icon = document.createElementNS("http://www.w3.org/2000/svg", "path");

  constructor(root: ShadowRoot) {
    // Unlike a <style>, this needs no leave from a Content Security Policy.
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(css);
    root.adoptedStyleSheets = [sheet];
    const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    svg.setAttribute("viewBox", "0 0 18 18");
    svg.append(this.#icon);
    this.toggle.append(svg);
    root.append(make("div", {}, this.canvas, this.#message), this.#controls);
    this.showClips([]);
  }

  /** "" hides it. */
  showMessage(text: string): void {
    this.#message.textContent = text;
    this.#message.hidden = text === "";
  }

  showClips(names: readonly string[]): void {
    this.clips.replaceChildren(...names.map((name) => new Option(name, name)));
    this.#controls.hidden = names.length === 0;
    this.clips.hidden = names.length < 2;
  }

  showPaused(paused: boolean): void {
    this.toggle.ariaLabel = paused ? "Play" : "Pause";
    this.#icon.setAttribute("d", paused ? icons.play : icons.pause);
  }

  showTime(clip: string, time: number, duration: number): void {
    if (this.clips.value !== clip) this.clips.value = clip;
    this.scrubber.max = String(duration);
    this.scrubber.value = String(time);
  }
}
