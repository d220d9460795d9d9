/** In the order of kineo.h's constants. */
export const fileKinds = ["missing", "file", "folder"] as const;
export type FileKind = (typeof fileKinds)[number];

/** Where a load reads from. The module cannot wait, so each answer is immediate. Paths have `/` between folders. */
export interface FileSource {
  kind(path: string): FileKind;
  /** The names in a folder. */
  list(folder: string): string[];
  read(path: string): Uint8Array | undefined;
}
