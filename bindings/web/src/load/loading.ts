import type { Loaded } from "../asset.js";
import { type Diagnostic, KineoError } from "../errors.js";
import type { FileSource } from "../files/file-source.js";
import { open, type Source } from "../files/open.js";
import { RemoteFiles } from "../files/remote-files.js";
import { check, lastDiagnostics } from "../wasm/call.js";
import { type Inputs, withInputs } from "../wasm/host.js";
import { wasm } from "../wasm/module.js";
import { decodeInBrowser } from "./browser-decoder.js";
import { type Decoder, Pictures } from "./pictures.js";

export interface SourceOptions {
  /** Which of several local files, or of those in a zip archive. */
  path?: string | undefined;
  /** In place of the browser's. Node has none, and without one an asset plays but has no pixels. */
  decode?: Decoder | undefined;
  signal?: AbortSignal | undefined;
}

/**
 * One load. The module reads files and decodes pictures without waiting, so a call that asks for one that is not here
 * yet is made again when it is.
 */
export class Loading implements Inputs {
  readonly #pictures: Pictures;
  readonly #remote: RemoteFiles | undefined;

  private constructor(
    readonly files: FileSource,
    /** "" if the source is several files, and none was chosen. */
    readonly path: string,
    private readonly options: SourceOptions,
  ) {
    this.#pictures = new Pictures(options.decode ?? ("createImageBitmap" in globalThis ? decodeInBrowser : undefined));
    this.#remote = files instanceof RemoteFiles ? files : undefined;
  }

  static async of(source: Source, options: SourceOptions): Promise<Loading> {
    const { files, path } = await open(source, options.signal);
    return new Loading(files, options.path ?? path, options);
  }

  get isWaiting(): boolean {
    return this.#pictures.isWaiting || (this.#remote?.isWaiting ?? false);
  }

  pixelsOf(bytes: Uint8Array): ReturnType<Inputs["pixelsOf"]> {
    return this.#pictures.pixelsOf(bytes);
  }

  /** The result of the first attempt that lacked nothing. Those of earlier ones go to `discard`. */
  async settle<T>(attempt: () => T, discard?: (value: T) => void): Promise<T> {
    for (;;) {
      this.options.signal?.throwIfAborted();
      try {
        const value = withInputs(this, attempt);
        if (!this.isWaiting) return value;
        discard?.(value);
      } catch (error) {
        if (!(error instanceof KineoError)) throw error;
        if (!this.isWaiting) throw withEarlier(this.#remote?.warnings ?? [], error);
      }
      await Promise.all([this.#remote?.fetchWanted(), this.#pictures.decodeWanted()]);
    }
  }

  /** Settles a call that makes a handle, and wraps that. */
  make<T extends Loaded>(Type: new (handle: number) => T, create: () => number): Promise<T> {
    return this.settle(
      () => {
        const handle = create();
        const warnings = [...(this.#remote?.warnings ?? []), ...lastDiagnostics()];
        const made = new Type(handle);
        made.warnings = warnings;
        return made;
      },
      (early) => early.dispose(),
    );
  }

  /** Gives an asset or a library its pixels. It is disposed if one of its pictures fails. */
  async withPictures<T extends Loaded>(owner: T): Promise<T> {
    try {
      if (this.#pictures.decoder) await this.settle(() => check(wasm._kineo_web_load_pictures(owner.handle)));
      return owner;
    } catch (error) {
      owner.dispose();
      throw withEarlier(owner.warnings, error);
    }
  }
}

/** Warnings often say why a later step failed, and where. */
function withEarlier(warnings: readonly Diagnostic[], error: unknown): unknown {
  if (!(error instanceof KineoError)) return error;
  const lines = warnings.map(({ file, line, message }) => `${file}${line > 0 ? `:${line}` : ""}: warning: ${message}`);
  return new KineoError(error.code, [...lines, error.message].join("\n"), [...warnings, ...error.diagnostics]);
}
