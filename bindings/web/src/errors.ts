/** One error or warning, with its place. */
export interface Diagnostic {
  severity: "error" | "warning";
  /** May be empty, as may `jsonPath`. */
  file: string;
  /** From 1; 0 if unknown. */
  line: number;
  jsonPath: string;
  message: string;
}

/** In the order of kineo.h's statuses, from 1. */
export const errorCodes = [
  "badHandle", "badArgument", "notFound", "refused", "badData",
  "unknownFormat", "fileAccess", "overLimit", "outOfMemory", "internalError",
] as const;
export type ErrorCode = (typeof errorCodes)[number];

/** What kineo throws. Its message has a line for each diagnostic. */
export class KineoError extends Error {
  override readonly name = "KineoError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly diagnostics: readonly Diagnostic[] = [{ severity: "error", file: "", line: 0, jsonPath: "", message }],
  ) {
    super(message);
  }
}

/** An error about a file as a whole. */
export function fileError(code: ErrorCode, file: string, message: string): KineoError {
  return new KineoError(code, `${file}: error: ${message}`, [
    { severity: "error", file, line: 0, jsonPath: "", message },
  ]);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
