// What the module asks of JavaScript: see native/host.hpp.
import { type FileSource, fileKinds } from "../files/file-source.js";
import type { Pixels } from "../values.js";
import type { Pointer } from "./functions.js";
import { bytesAt, textAt, utf8 } from "./memory.js";
import { i32, struct } from "./types.js";

/** Where a call gets its files and pictures. */
export interface Inputs {
  readonly files: FileSource;
  /** Whether something was asked for that is not here yet. */
  readonly isWaiting: boolean;
  /** Undefined if they are not decoded yet, and a message if they cannot be. */
  pixelsOf(bytes: Uint8Array): Pixels | string | undefined;
}

const size = struct({ width: i32, height: i32 });
const nothing = new Uint8Array();
let inputs: Inputs | undefined;
let written: Uint8Array<ArrayBuffer>[] = [];
let offered: Pixels["data"] = nothing;

/** Keeps bytes for `take`. */
function offer(bytes: Pixels["data"] | undefined): number {
  offered = bytes ?? nothing;
  return bytes?.length ?? -1;
}

function shortestAsFloat(number: number): number {
  for (let digits = 1; digits < 9; ++digits) {
    const rounded = Number(number.toPrecision(digits));
    if (Math.fround(rounded) === number) return rounded;
  }
  return Number(number.toPrecision(9));
}

export const host = {
  kind: (path: Pointer, length: number) => fileKinds.indexOf(inputs?.files.kind(textAt(path, length)) ?? "missing"),
  /** The names, joined by slashes. */
  list: (folder: Pointer, length: number) => offer(utf8(inputs?.files.list(textAt(folder, length)).join("/") ?? "")),
  read: (path: Pointer, length: number) => offer(inputs?.files.read(textAt(path, length))),
  write: (bytes: Pointer, length: number) => written.push(bytesAt(bytes, length).slice()),
  /** The pixels and their size, or a message and no size. */
  decode(bytes: Pointer, length: number, out: Pointer): number {
    const pixels = inputs ? inputs.pixelsOf(bytesAt(bytes, length)) : "it was loaded without a decoder";
    if (typeof pixels === "string") return offer(utf8(pixels));
    if (pixels) size.write(out, pixels);
    return offer(pixels?.data);
  },
  isWaiting: () => inputs?.isWaiting ?? false,
  foldCase: (text: Pointer, length: number) =>
    offer(utf8(textAt(text, length).toUpperCase().toLowerCase().normalize("NFD"))),
  formatNumber: (number: number, isFloat: number) => offer(utf8(String(isFloat ? shortestAsFloat(number) : number))),
  parseNumber: (text: Pointer, length: number) => Number(textAt(text, length).trim() || NaN),
  /** Copies the start of what the last of these gave. */
  take(to: Pointer, length: number): void {
    bytesAt(to, length).set(offered.subarray(0, length));
    offered = nothing;
  },
};

export function withInputs<T>(given: Inputs, work: () => T): T {
  inputs = given;
  try {
    return work();
  } finally {
    inputs = undefined;
  }
}

/** What the module writes during `work`. */
export function writtenBy(work: () => void): Uint8Array<ArrayBuffer>[] {
  const pieces = (written = []);
  try {
    work();
  } finally {
    written = [];
  }
  return pieces;
}
