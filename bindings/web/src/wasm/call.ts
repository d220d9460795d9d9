// Calls to kineo.h: a status becomes an exception, and a last argument becomes the result.
import { type Diagnostic, errorCodes, KineoError } from "../errors.js";
import type { Pointer, Status } from "./functions.js";
import { bytesAt, scoped, temporary, textAt } from "./memory.js";
import { wasm } from "./module.js";
import { diagnostic } from "./structs.js";
import { arrayAt, type CType, pointer, struct, u32 } from "./types.js";

/** Of the last call. */
export function lastDiagnostics(): Diagnostic[] {
  const found: Diagnostic[] = [];
  for (let at; (at = wasm._kineo_diagnostic_at(found.length)) !== 0;) {
    const { status, ...rest } = diagnostic.read(at);
    found.push({ severity: status === 0 ? "warning" : "error", ...rest });
  }
  return found;
}

export function check(status: Status): void {
  if (status === 0) return;
  const code = errorCodes[status - 1] ?? "internalError";
  throw new KineoError(
    code,
    textAt(wasm._kineo_message())
      .trimEnd()
      .replace(/^error: /, ""),
    lastDiagnostics(),
  );
}

/** For a call whose arguments are temporaries. */
export function call(invoke: () => Status): void {
  check(scoped(invoke));
}

export function result<T>(type: CType<T, never>, invoke: (out: Pointer) => Status): T {
  return scoped(() => {
    const out = temporary(type.size);
    type.prepare?.(out);
    check(invoke(out));
    return type.read(out);
  });
}

type Lend = (first: Pointer, count: Pointer) => Status;
const span = struct({ first: pointer, count: u32 });

/** A copy of an array that the call lends. */
export function results<T>(type: CType<T, never>, invoke: Lend): T[] {
  const { first, count } = result(span, (out) => invoke(out, out + pointer.size));
  return arrayAt(type, first, count);
}

export function resultBytes(invoke: Lend): Uint8Array<ArrayBuffer> {
  const { first, count } = result(span, (out) => invoke(out, out + pointer.size));
  return bytesAt(first, count).slice();
}

/** Undefined if `work` fails with this code. */
export function unless<T>(code: KineoError["code"], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof KineoError && error.code === code) return undefined;
    throw error;
  }
}
