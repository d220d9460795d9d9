import { type Diagnostic, fileError, messageOf } from "../errors.js";
import type { FileKind, FileSource } from "./file-source.js";

/** Bounds the requests that one file can cause. */
const maxRequests = 1024;
const pictureName = /\.(png|jpe?g|webp|gif|bmp|tga)$/i;

function decoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

export function pathOfUrl(url: URL): string {
  return url.pathname.split("/").map(decoded).join("/");
}

/** Many servers answer for a missing file with the site's front page. */
export function isWebPage(response: Response): boolean {
  return response.headers.get("content-type")?.startsWith("text/html") ?? false;
}

/**
 * The files of one origin, by the paths of their URLs. It notes those that it is asked for and does not have; after
 * `fetchWanted`, the load is tried again. A server's folders cannot be listed.
 */
export class RemoteFiles implements FileSource {
  readonly warnings: Diagnostic[] = [];
  /** Undefined for a file that the server lacks. */
  readonly #fetched = new Map<string, Uint8Array | undefined>();
  readonly #wanted = new Set<string>();
  #wantsOnlyPictures = true;

  /** `bytes` are undefined if `url` is a folder. */
  constructor(
    readonly url: URL,
    bytes: Uint8Array | undefined,
    private readonly signal: AbortSignal | undefined,
  ) {
    if (bytes) this.#fetched.set(pathOfUrl(url), bytes);
  }

  get isWaiting(): boolean {
    return this.#wanted.size > 0;
  }

  kind(path: string): FileKind {
    if (`${path.replace(/\/$/, "")}/` === pathOfUrl(this.url)) return "folder";
    if (this.#fetched.has(path)) return this.#fetched.get(path) ? "file" : "missing";
    // A reader that is told yes looks under no other name. What it asks after any file but a picture may depend on that
    // file, so it is not fetched in this round.
    if (!this.#wantsOnlyPictures || this.#wanted.size > maxRequests) return "missing";
    this.#wantsOnlyPictures = pictureName.test(path);
    this.#wanted.add(path);
    return "file";
  }

  list(): string[] {
    return [];
  }

  read(path: string): Uint8Array | undefined {
    return this.kind(path) === "file" ? this.#fetched.get(path) : undefined;
  }

  async fetchWanted(): Promise<void> {
    const paths = [...this.#wanted];
    if (this.#fetched.size + paths.length > maxRequests)
      throw fileError("overLimit", pathOfUrl(this.url), `it needs more than ${maxRequests} requests`);
    this.#wanted.clear();
    this.#wantsOnlyPictures = true;
    await Promise.all(paths.map(async (path) => this.#fetched.set(path, await this.#fetch(path))));
  }

  async #fetch(path: string): Promise<Uint8Array | undefined> {
    // Only the path is set, so no name in a file can lead to another origin.
    const url = new URL(this.url.origin);
    url.pathname = path.split("/").map(encodeURIComponent).join("/");
    try {
      const response = await fetch(url, { signal: this.signal ?? null, redirect: "error" });
      if (response.status >= 500) throw new Error(`the server answered ${response.status}`);
      // Read even if it is not wanted, so that the connection is free again.
      const bytes = new Uint8Array(await response.arrayBuffer());
      return response.ok && !isWebPage(response) ? bytes : undefined;
    } catch (error) {
      this.signal?.throwIfAborted();
      // Not an error, since a missing sidecar gives this too if the server's 404 has no CORS header.
      const message = `it is taken to be missing: ${messageOf(error)}`;
      this.warnings.push({ severity: "warning", file: path, line: 0, jsonPath: "", message });
      return undefined;
    }
  }
}
