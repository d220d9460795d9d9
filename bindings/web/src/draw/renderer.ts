import { KineoError } from "../errors.js";
import { type Color, rgbaOf, type Sampling, samplings } from "../values.js";
import { check, result } from "../wasm/call.js";
import type { Handle } from "../wasm/functions.js";
import { wasm } from "../wasm/module.js";
import { constant, pointer } from "../wasm/types.js";
import type { DrawList } from "./draw-list.js";

export interface RendererOptions {
  /** For art that does not say. Default: "bilinear". */
  sampling?: Sampling;
}

/**
 * Draws lists on a canvas with WebGL 2, masks, filters and effects included. One unit is one pixel of the canvas. It
 * uploads each texture on first use, and frees it in a `render` after the last thing that uses it is disposed.
 */
export class Renderer implements Disposable {
  readonly #gl: WebGL2RenderingContext;
  readonly #sampling: number;
  readonly #context: number;
  readonly #listening = new AbortController();
  /** 0 from when the context is lost until the next render after it is restored. */
  #handle: Handle = 0;

  constructor(
    readonly canvas: HTMLCanvasElement | OffscreenCanvas,
    { sampling }: RendererOptions = {},
  ) {
    const gl = (canvas as OffscreenCanvas).getContext("webgl2", { antialias: false, depth: false });
    if (!gl) throw new KineoError("refused", "the canvas gives no WebGL 2 context");
    this.#gl = gl;
    this.#sampling = constant(samplings, sampling);
    this.#context = wasm.GL.registerContext(gl, { majorVersion: 2 });
    const onLost = (event: Event) => {
      event.preventDefault(); // Otherwise it is never restored.
      this.#release();
    };
    canvas.addEventListener("webglcontextlost", onLost, { signal: this.#listening.signal });
  }

  /** While the context is lost, nothing is drawn. Afterwards the renderer restores its shaders and textures. */
  get isLost(): boolean {
    return this.#gl.isContextLost();
  }

  get disposed(): boolean {
    return this.#listening.signal.aborted;
  }

  /** Fills the canvas. The default is transparent. */
  clear(color: Color = "#0000"): void {
    this.#makeCurrent();
    const channel = (shift: number) => ((rgbaOf(color) >>> shift) & 0xff) / 0xff;
    const alpha = channel(0);
    this.#gl.clearColor(channel(24) * alpha, channel(16) * alpha, channel(8) * alpha, alpha);
    this.#gl.clear(this.#gl.COLOR_BUFFER_BIT);
  }

  /** Draws over what is there. If a part cannot be drawn, it draws the rest and then throws. */
  render(list: DrawList): void {
    this.#makeCurrent();
    if (this.isLost) return;
    try {
      this.#handle ||= result(pointer, (out) => wasm._kineo_web_renderer_create(this.#sampling, out));
      const { drawingBufferWidth, drawingBufferHeight } = this.#gl;
      check(wasm._kineo_web_renderer_draw(this.#handle, list.handle, drawingBufferWidth, drawingBufferHeight));
    } catch (error) {
      // The context can be lost in the middle of a call.
      if (!this.#gl.isContextLost()) throw error;
    }
  }

  /** Unlike kineo's other objects, a renderer that is not disposed is never freed. */
  dispose(): void {
    if (this.disposed) return;
    this.#release();
    wasm.GL.makeContextCurrent(0);
    wasm.GL.deleteContext(this.#context);
    this.#listening.abort();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #makeCurrent(): void {
    if (this.disposed) throw new KineoError("badHandle", "this Renderer has been disposed");
    wasm.GL.makeContextCurrent(this.#context);
  }

  #release(): void {
    this.#makeCurrent();
    wasm._kineo_destroy(this.#handle);
    this.#handle = 0;
  }
}
