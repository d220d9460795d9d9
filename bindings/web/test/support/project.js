// The project that prepare.js makes, and the native command. KINEO and CHROMIUM name the two programs.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../../..", import.meta.url));
export const here = join(root, "bindings/web");
export const project = join(root, "build/web/project");
export const art = join(project, "art");

export function kineo(...words) {
  return execFileSync(process.env.KINEO, words.map(String), { cwd: art, encoding: "utf8", stdio: "pipe" });
}
