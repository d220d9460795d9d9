// The module's memory, and room in it for the arguments of a call.
import type { Pointer } from "./functions.js";
import { wasm } from "./module.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const temporaries: Pointer[] = [];
let cachedView: DataView | undefined;

export function view(): DataView {
  if (cachedView?.buffer !== wasm.HEAPU8.buffer) cachedView = new DataView(wasm.HEAPU8.buffer);
  return cachedView;
}

/** No copy: it is empty once the memory has grown. */
export function bytesAt(at: Pointer, length: number): Uint8Array<ArrayBuffer> {
  return wasm.HEAPU8.subarray(at, at + length);
}

export function textAt(at: Pointer, length = wasm.HEAPU8.indexOf(0, at) - at): string {
  return decoder.decode(bytesAt(at, length));
}

export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Runs `work`, and frees the temporaries that it made. */
export function scoped<T>(work: () => T): T {
  const before = temporaries.length;
  try {
    return work();
  } finally {
    while (temporaries.length > before) wasm._free(temporaries.pop() ?? 0);
  }
}

/** Zeroed bytes, until the end of the enclosing `scoped`. */
export function temporary(size: number): Pointer {
  const at = wasm._malloc(size);
  if (at === 0) throw new RangeError(`kineo has no memory for ${size} more bytes`);
  temporaries.push(at);
  wasm.HEAPU8.fill(0, at, at + size);
  return at;
}

/** A temporary copy, with a zero after it. */
export function putBytes(data: ArrayBufferView): Pointer {
  // `data` may be a view of the module's memory, which `temporary` can empty.
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  const source = data.buffer === wasm.HEAPU8.buffer ? bytes.slice() : bytes;
  const at = temporary(source.length + 1);
  wasm.HEAPU8.set(source, at);
  return at;
}

/** Null for `undefined`. */
export function putText(text: string | undefined): Pointer {
  return text === undefined ? 0 : putBytes(utf8(text));
}
