// The built binary, and judgments to give it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const BINARY = process.env.PESHKAR ?? "target/release/peshkar";

export const MARKUP = `<img src=x onerror="window.ran=1"></script><b>&amp;`;

/** Fictional. The first paragraph has characters that JavaScript and the server count differently. */
export const JUDGMENT = `IN THE HIGH COURT OF KERALA AT ERNAKULAM

Criminal Appeal No. 12 of 2019

Meera Rao ...Appellant
Versus
State of Kerala ...Respondent

JUDGMENT

1. The complainant paid ₹40,000 for a 𝔘 brand loom on 12.06.2016.\r
The blue heron mill never delivered it. The notice read ${MARKUP} in full.

2. The trial court convicted the appellant under Section 420 of the Indian Penal Code, 1860.

3. Learned counsel for the appellant submits that there was no intention to cheat.

4. In Nair v. Union of India, (2004) 3 SCC 101, the Supreme Court held that a mere breach of contract is not cheating. Section 420 of the Indian Penal Code, 1860 is therefore not attracted.

5. The appeal is allowed and the conviction is set aside.
`;

export const scratch = mkdtempSync(join(tmpdir(), "peshkar-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Fictional: a bench that divides, and quotes. */
export const DIVIDED = readFileSync(new URL("divided.txt", import.meta.url), "utf8");

export function peshkar(...args) {
  return execFileSync(BINARY, args, { encoding: "utf8", stdio: "pipe" });
}

export async function serve(test, store, ...args) {
  const server = spawn(BINARY, ["serve", "--port", "0", "--library", join(scratch, store), ...args]);
  test.after(() => server.kill("SIGKILL"));
  let said = "";
  for await (const [chunk] of on(server.stderr, "data", { close: ["end"] })) {
    const url = (said += chunk).match(/(http:\S+) /)?.[1];
    if (url) return { url, stop: (signal) => (server.kill(signal), once(server, "exit")) };
  }
  assert.fail(said);
}

/** The path of a program: the one that a variable names, or else the one on the PATH. */
export function program(variable, name) {
  return process.env[variable] ?? execFileSync("which", [name], { encoding: "utf8" }).trim();
}
