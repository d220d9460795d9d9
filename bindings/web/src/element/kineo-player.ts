import type { Asset } from "../asset.js";
import { messageOf } from "../errors.js";
import { type ClipEvent, clipEvent } from "../playback.js";
import { centred, fittingScale, matchScreenPixels } from "../preview/fit.js";
import { FrameLoop } from "../preview/frame-loop.js";
import { Preview } from "../preview/preview.js";
import { View } from "./view.js";

/** The events of a `<kineo-player>`. None bubbles. */
export interface KineoPlayerEventMap extends Omit<HTMLElementEventMap, "error"> {
  /** An event that was authored in the clip. */
  clipevent: CustomEvent<ClipEvent>;
  error: ErrorEvent;
}

// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- it only adds overloads
export interface KineoPlayerElement {
  addEventListener<Type extends keyof KineoPlayerEventMap>(
    type: Type,
    listener: (event: KineoPlayerEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
}

// So that a server that renders pages can import this.
const Base = (globalThis.HTMLElement as typeof HTMLElement | undefined) ?? (Object as unknown as typeof HTMLElement);

/** `<kineo-player src="hero.achx" clip="Walk" controls>` */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- as above
export class KineoPlayerElement extends Base {
  static readonly observedAttributes = ["src", "entry", "clip", "skin", "loop", "sampling", "controls", "alt"];

  readonly #view = new View(this.attachShadow({ mode: "open" }));
  readonly #loop = new FrameLoop((dt) => this.#tick(dt));
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** Aborted when it leaves the document. */
  #connection: AbortController | undefined;
  #loading: AbortController | undefined;
  #preview: Preview | undefined;
  #isOnScreen = false;
  /** Undefined until a script or the user chooses. */
  #isPaused: boolean | undefined;

  constructor() {
    super();
    const { toggle, scrubber, clips } = this.#view;
    toggle.addEventListener("click", () => this.#toggle());
    scrubber.addEventListener("input", () => {
      this.pause();
      this.currentTime = scrubber.valueAsNumber;
    });
    clips.addEventListener("change", () => (this.clip = clips.value));
    this.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get src(): string {
    return this.getAttribute("src") ?? "";
  }
  set src(url: string) {
    this.setAttribute("src", url);
  }

  /** The one that shows. Setting it starts it. */
  get clip(): string {
    return this.#preview?.sprite.clip ?? this.getAttribute("clip") ?? "";
  }
  set clip(name: string) {
    this.setAttribute("clip", name);
  }

  /** Undefined until `load`. The element owns it. */
  get asset(): Asset | undefined {
    return this.#preview?.asset;
  }

  /** Of one pass of the clip, in seconds. */
  get duration(): number {
    return this.#preview?.outline.duration ?? 0;
  }

  get currentTime(): number {
    return this.#preview?.time ?? 0;
  }
  set currentTime(time: number) {
    this.#preview?.seek(time);
    this.#loop.request();
  }

  /** At first, true if it has the attribute `paused` or the user prefers reduced motion. */
  get paused(): boolean {
    return this.#isPaused ?? (this.hasAttribute("paused") || this.#reducedMotion.matches);
  }
  set paused(paused: boolean) {
    const isChange = paused !== this.paused;
    this.#isPaused = paused;
    this.#loop.request();
    if (isChange) this.dispatchEvent(new Event(paused ? "pause" : "play"));
  }

  /** A clip that has ended starts again. */
  play(): void {
    if (this.#preview?.sprite.finished) this.#start();
    this.paused = false;
  }

  pause(): void {
    this.paused = true;
  }

  /** Pauses, and moves by this many frames. */
  step(frames: number): void {
    this.pause();
    this.#preview?.step(frames);
  }

  connectedCallback(): void {
    const { signal } = (this.#connection = new AbortController());
    const visibility = new IntersectionObserver((entries) => {
      this.#isOnScreen = entries.at(-1)?.isIntersecting ?? false;
      this.#loop.request();
    });
    visibility.observe(this);
    signal.addEventListener("abort", () => visibility.disconnect());
    signal.addEventListener(
      "abort",
      matchScreenPixels(this.#view.canvas, () => this.#draw()),
    );
    this.#reducedMotion.addEventListener("change", () => this.#loop.request(), { signal });
    this.#view.showPaused(this.paused);
    if (!this.#preview) void this.#load();
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
    this.#connection = undefined;
    this.#isOnScreen = false;
    // It is kept if it is only being moved.
    queueMicrotask(() => {
      if (!this.isConnected) this.#unload();
    });
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (name === "src" || name === "entry") {
      if (before !== value) void this.#load();
    } else if (name === "controls") {
      if (value !== null && !this.hasAttribute("tabindex")) this.tabIndex = 0;
    } else if (name === "alt") {
      this.#view.canvas.ariaLabel = value;
    } else if (name !== "sampling") {
      this.#start();
    }
    this.#loop.request();
  }

  async #load(): Promise<void> {
    this.#unload();
    if (!this.#connection || this.src === "") return;
    const { signal } = (this.#loading = new AbortController());
    try {
      const { load } = await import("../index.js");
      const asset = await load(this.src, { entry: this.getAttribute("entry") ?? undefined, signal });
      if (signal.aborted) return asset.dispose();
      this.#preview = new Preview(asset);
      this.#view.canvas.ariaLabel = this.getAttribute("alt") ?? asset.name;
      this.#view.showClips(asset.clips.map(({ name }) => name));
      this.#start();
      this.#draw();
      this.#loop.request();
      this.dispatchEvent(new Event("load"));
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  #unload(): void {
    this.#loading?.abort();
    this.#preview?.asset.dispose();
    this.#preview?.[Symbol.dispose]();
    this.#preview = undefined;
    this.#view.showClips([]);
    this.#view.showMessage("");
    this.#view.canvas.getContext("2d")?.reset();
  }

  /** Starts the clip, as the attributes say. */
  #start(): void {
    const preview = this.#preview;
    if (!preview) return;
    this.#view.showMessage("");
    try {
      preview.wear(
        this.getAttribute("skin")
          ?.split(",")
          .map((name) => name.trim())
          .filter(Boolean) ?? [],
      );
      const clip = this.getAttribute("clip") || preview.asset.clips[0]?.name;
      if (clip !== undefined) preview.play(clip, { loop: this.hasAttribute("loop") });
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.#view.showMessage(messageOf(error));
    this.dispatchEvent(new ErrorEvent("error", { error, message: messageOf(error) }));
  }

  get #isRunning(): boolean {
    return !this.paused && this.#preview?.sprite.finished === false;
  }

  #toggle(): void {
    if (this.#isRunning) this.pause();
    else this.play();
  }

  #onKey(event: KeyboardEvent): void {
    const [target] = event.composedPath();
    if (!this.hasAttribute("controls") || target === this.#view.clips || event.altKey || event.ctrlKey || event.metaKey)
      return;
    const nextClip = (by: number) => {
      const names = this.asset?.clips.map(({ name }) => name) ?? [];
      this.clip = names.at((names.indexOf(this.clip) + by) % names.length) ?? this.clip;
    };
    const action = {
      " ": target === this.#view.toggle ? undefined : () => this.#toggle(),
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      ArrowUp: () => nextClip(-1),
      ArrowDown: () => nextClip(1),
      Home: () => (this.currentTime = 0),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  #tick(dt: number): boolean {
    if (!this.#isOnScreen) return false;
    const events = this.#isRunning ? this.#preview?.advance(dt) : undefined;
    const isDrawn = this.#draw();
    for (const event of events ?? []) {
      if (event.kind === "authored") this.dispatchEvent(new CustomEvent("clipevent", { detail: clipEvent(event) }));
      if (event.kind === "finished") this.dispatchEvent(new Event("ended"));
    }
    return isDrawn && this.#isRunning && this.duration > 0;
  }

  #draw(): boolean {
    const { canvas } = this.#view;
    const [preview, target] = [this.#preview, canvas.getContext("2d")];
    this.#view.showPaused(preview ? !this.#isRunning : this.paused);
    if (!preview || !target) return false;
    const asked = this.getAttribute("sampling");
    const sampling = asked === "nearest" || asked === "bilinear" ? asked : preview.likelySampling;
    const { bounds } = preview;
    this.#view.showTime(this.clip, preview.time, this.duration);
    try {
      preview.draw(target, centred(bounds, canvas, fittingScale(bounds, canvas, sampling)), sampling);
      return true;
    } catch (error) {
      this.#fail(error);
      return false;
    }
  }
}
