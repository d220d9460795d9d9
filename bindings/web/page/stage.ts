import { centred, fittingScale, matchScreenPixels } from "../src/preview/fit.js";
import type { Preview } from "../src/preview/preview.js";
import type { Matrix, Sampling } from "../src/values.js";
import { element, input } from "./dom.js";
import { drawBones, drawShapes } from "./overlay.js";

const contextOf = (id: string) => (element(id) as HTMLCanvasElement).getContext("2d") as CanvasRenderingContext2D;
/** The share of the stage that fitted art takes. */
const filled = 0.8;

/** The picture, with its zoom and what is drawn over it. */
export class Stage {
  readonly #art = contextOf("art");
  readonly #overlay = contextOf("overlay");
  #camera: Matrix = { a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0 };
  #isFitted = true;

  constructor(private readonly redraw: () => void) {
    const { canvas } = this.#overlay;
    matchScreenPixels(this.#art.canvas, redraw);
    matchScreenPixels(canvas, redraw);
    for (const id of ["show-bones", "show-shapes", "show-pixels"]) input(id).onchange = redraw;
    element("zoom-in").onclick = () => this.zoom(Math.SQRT2);
    element("zoom-out").onclick = () => this.zoom(Math.SQRT1_2);
    element("zoom-fit").onclick = () => this.fit();
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(2 ** (-event.deltaY / 400), event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio);
    };
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = ({ pointerId, movementX, movementY }) => {
      if (!canvas.hasPointerCapture(pointerId)) return;
      const { a, tx, ty } = this.#camera;
      this.#look(a, tx + movementX * devicePixelRatio, ty + movementY * devicePixelRatio);
    };
  }

  get sampling(): Sampling {
    return input("show-pixels").checked ? "nearest" : "bilinear";
  }

  fit(): void {
    this.#isFitted = true;
    this.redraw();
  }

  /** About a pixel of the canvas. */
  zoom(factor: number, x = this.#art.canvas.width / 2, y = this.#art.canvas.height / 2): void {
    const { a, tx, ty } = this.#camera;
    const scale = Math.min(Math.max(a * factor, 1 / 64), 256);
    this.#look(scale, x - ((x - tx) * scale) / a, y - ((y - ty) * scale) / a);
  }

  draw(preview: Preview): void {
    const { canvas } = this.#art;
    if (this.#isFitted) {
      const room = { width: canvas.width * filled, height: canvas.height * filled };
      this.#camera = centred(preview.bounds, canvas, fittingScale(preview.bounds, room, this.sampling));
    }
    element("zoom-fit").textContent = `${Math.round((100 * this.#camera.a) / devicePixelRatio)}%`;
    this.#overlay.reset();
    if (input("show-shapes").checked) drawShapes(this.#overlay, this.#camera, preview.sprite);
    if (input("show-bones").checked) drawBones(this.#overlay, this.#camera, preview.asset, preview.sprite);
    preview.draw(this.#art, this.#camera, this.sampling);
  }

  #look(scale: number, tx: number, ty: number): void {
    this.#camera = { a: scale, b: 0, c: 0, d: scale, tx, ty };
    this.#isFitted = false;
    this.redraw();
  }
}
