// usage: node order-functions.js FILE.wasm
// Gzip finds repeats only within 32 KB, so a module is smaller if functions that are alike lie together. This gives
// them names in such an order, for wasm-opt's --reorder-functions-by-name. The module has no names yet.
import { appendFileSync, readFileSync } from "node:fs";

const matchLength = 7;
const windowLength = 24_000;
/** A run of bytes that more functions have says nothing of which are alike. */
const mostSharers = 100;

function functionBodies(bytes) {
  let at = 8;
  const number = () => {
    let value = 0;
    for (let shift = 0; shift === 0 || bytes[at - 1] >= 128; shift += 7) value |= (bytes[at++] & 127) << shift;
    return value;
  };
  const block = () => {
    const length = number();
    return bytes.subarray(at, (at += length));
  };
  const codeSection = 10;
  while (bytes[at++] !== codeSection) block();
  number();
  return Array.from({ length: number() }, block);
}

/** Always takes next the function that has the largest share of its runs of bytes in the window. */
function similarOrder(bodies) {
  const runs = new Map();
  const functions = bodies.map((body, index) => ({ index, length: body.length, runs: new Set(), matches: 0 }));
  for (const entry of functions) {
    for (let at = 0; at + matchLength <= entry.length; ++at) {
      const text = bodies[entry.index].toString("latin1", at, at + matchLength);
      if (!runs.has(text)) runs.set(text, { sharers: new Set(), inWindow: 0 });
      runs.get(text).sharers.add(entry);
      entry.runs.add(runs.get(text));
    }
  }
  const count = (entry, step) => {
    for (const run of entry.runs) {
      run.inWindow += step;
      if (run.inWindow !== Math.max(step, 0) || run.sharers.size > mostSharers) continue;
      for (const sharer of run.sharers) sharer.matches += step;
    }
  };
  const share = (entry) => entry.matches / (entry.runs.size + 200);
  const order = [];
  for (let oldest = 0, length = 0; functions.length > 0; ) {
    const next = functions.reduce((best, entry) => (share(entry) > share(best) ? entry : best));
    order.push(...functions.splice(functions.indexOf(next), 1));
    count(next, 1);
    for (length += next.length; length > windowLength; length -= order[oldest++].length) count(order[oldest], -1);
  }
  return order.map((entry) => entry.index);
}

const leb128 = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...leb128(value >> 7)]);
const sized = (bytes) => [...leb128(bytes.length), ...bytes];

const file = process.argv[2];
const bytes = readFileSync(file);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).filter(({ kind }) => kind === "function");
const names = [];
for (const [place, index] of similarOrder(functionBodies(bytes)).entries())
  names[index] = [...leb128(imported.length + index), ...sized(Buffer.from(`f${1e6 + place}`))];
const functionNames = [1, ...sized([...leb128(names.length), ...names.flat()])];
appendFileSync(file, Uint8Array.from([0, ...sized([...sized(Buffer.from("name")), ...functionNames])]));
