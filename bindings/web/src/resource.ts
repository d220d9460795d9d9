/// <reference lib="esnext.disposable" preserve="true" />
import { KineoError } from "./errors.js";
import type { Handle } from "./wasm/functions.js";
import { wasm } from "./wasm/module.js";

// Where `using` is not built in, TypeScript and esbuild look for this.
(Symbol as { dispose?: symbol }).dispose ??= Symbol.for("Symbol.dispose");

const forgotten = new FinalizationRegistry<Handle>((handle) => wasm._kineo_destroy(handle));

/**
 * An object that owns memory in the module. Free it with `using` or `dispose`, in any order: each keeps alive what it
 * needs. One that is not disposed is freed some time after it is collected.
 */
export abstract class Resource implements Disposable {
  readonly #noun: string;
  #handle: Handle;

  /** @internal */
  constructor(noun: string, handle: Handle) {
    this.#noun = noun;
    this.#handle = handle;
    forgotten.register(this, handle, this);
  }

  /** @internal */
  get handle(): Handle {
    if (this.disposed) throw new KineoError("badHandle", `this ${this.#noun} has been disposed`);
    return this.#handle;
  }

  get disposed(): boolean {
    return this.#handle === 0;
  }

  /** A second call does nothing. */
  dispose(): void {
    forgotten.unregister(this);
    wasm._kineo_destroy(this.#handle);
    this.#handle = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** For finding leaks: the objects that are not disposed, the bytes in use, and the size of the module's memory. */
export function memoryUsage(): { objects: number; used: number; reserved: number } {
  return { objects: wasm._kineo_handle_count(), used: wasm._kineo_web_memory_used(), reserved: wasm.HEAPU8.length };
}
