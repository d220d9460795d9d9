import type { ClipEvent } from "../src/playback.js";
import { FrameLoop } from "../src/preview/frame-loop.js";
import type { Outline } from "../src/preview/outline.js";
import type { Preview } from "../src/preview/preview.js";
import { element, input, make } from "./dom.js";

/** More would run together. */
const maxMarks = 120;
const maxFired = 4;
const firedMilliseconds = 700;

/** A skeleton's payload is a JSON object, most of whose members are zero or empty. */
function shortPayload(payload: string): string {
  try {
    return payload.startsWith("{")
      ? Object.values(JSON.parse(payload) as object)
          .filter(Boolean)
          .join(", ")
      : payload;
  } catch {
    return payload;
  }
}

function labelOf({ name, payload }: { name: string; payload: string }): string {
  return [name, shortPayload(payload)].filter(Boolean).join(": ");
}

/** Plays, scrubs and steps a preview, and shows its time and events. */
export class Transport {
  preview: Preview | undefined;
  readonly #loop = new FrameLoop((dt) => this.#tick(dt));
  #isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  #marked: Outline | undefined;

  constructor(private readonly draw: (preview: Preview) => void) {
    element("toggle").onclick = () => this.toggle();
    element("back").onclick = () => this.step(-1);
    element("forward").onclick = () => this.step(1);
    input("time").oninput = () => {
      this.preview?.seek(input("time").valueAsNumber);
      this.pause();
    };
    input("show-events").onchange = () => {
      this.#marked = undefined;
      this.redraw();
    };
  }

  redraw(): void {
    this.#loop.request();
  }

  toggle(): void {
    this.#isPlaying = !this.#isPlaying;
    this.redraw();
  }

  pause(): void {
    this.#isPlaying = false;
    this.redraw();
  }

  step(count: number): void {
    this.preview?.step(count);
    this.pause();
  }

  #tick(dt: number): boolean {
    const { preview } = this;
    element("toggle").ariaLabel = this.#isPlaying ? "Pause" : "Play";
    if (!preview) return false;
    if (this.#isPlaying) this.#showFired(preview.advance(dt));
    const { outline, time } = preview;
    if (outline !== this.#marked) this.#showMarks((this.#marked = outline));
    Object.assign(input("time"), { max: outline.duration, value: time });
    element("clock").textContent =
      `${time.toFixed(2)} / ${outline.duration.toFixed(2)} s\nframe ${preview.stop + 1} / ${outline.stops.length}`;
    this.draw(preview);
    return this.#isPlaying;
  }

  #showMarks({ stops, events, duration }: Outline): void {
    const mark = (time: number, attributes = {}) => {
      const span = Object.assign(make("span"), attributes);
      span.style.left = `${(100 * time) / duration}%`;
      return span;
    };
    const shown = input("show-events").checked ? events.slice(0, maxMarks) : [];
    element("marks").replaceChildren(
      ...(stops.length <= maxMarks ? stops.map((time) => mark(time)) : []),
      ...shown.map((event) => mark(event.time, { className: "event", title: labelOf(event) })),
    );
  }

  #showFired(events: readonly ClipEvent[]): void {
    if (!input("show-events").checked) return;
    const list = element("fired");
    for (const event of events.filter(({ kind }) => kind === "authored").slice(-maxFired)) {
      const item = list.appendChild(make("li", labelOf(event)));
      if (list.childElementCount > maxFired) list.firstElementChild?.remove();
      setTimeout(() => item.remove(), firedMilliseconds);
    }
  }
}
