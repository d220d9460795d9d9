/** A longer gap, as when a tab was hidden, counts as this many seconds. */
const longestStep = 0.25;

/** Calls `tick` in animation frames: once for each `request`, and on and on while it returns true. */
export class FrameLoop {
  #isPending = false;
  #last: number | undefined;

  /** `dt` is 0 in the first frame after a rest. */
  constructor(private readonly tick: (dt: number) => boolean) {}

  request(): void {
    if (this.#isPending) return;
    this.#isPending = true;
    requestAnimationFrame((now) => {
      const dt = Math.min((now - (this.#last ?? now)) / 1000, longestStep);
      this.#isPending = false;
      this.#last = undefined;
      if (!this.tick(dt)) return;
      this.#last = now;
      this.request();
    });
  }
}
