// The built binary and a real browser, for the tests beside this file.
// FIREFOX=PATH runs them in that Firefox. LIVE_ASSETS=1 serves scripts and styles from the working
// tree, which saves a build.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";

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

/** Fictional: a bench that divides, and quotes. */
export const DIVIDED = readFileSync(new URL("divided.txt", import.meta.url), "utf8");
export const PHONE = { viewport: { width: 390, height: 760 } };

const browser = await (process.env.FIREFOX
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
  : chromium.launch({ executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() }));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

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

function fromWorkingTree(route) {
  const name = new URL(route.request().url()).pathname;
  if (name.endsWith("/page.css")) {
    const sheets = ["base", "judgment", "text", "media"].map((sheet) => readFileSync(`crates/page/assets/${sheet}.css`));
    return route.fulfill({ contentType: "text/css", body: sheets.join("") });
  }
  const path = [`crates/serve${name}`, `crates/page${name}`].find(existsSync);
  return path ? route.fulfill({ path }) : route.continue();
}

/** A tab that fails its test on any script error, or any request that leaves this machine. */
export async function tab(test, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
  page.setDefaultTimeout(20_000);
  if (process.env.LIVE_ASSETS) await page.route("**/assets/**", fromWorkingTree);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!/^(file:|blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url())) faults.push(request.url());
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

export async function assertMarkupIsText(page) {
  assert.ok((await page.locator("body").innerText()).includes(MARKUP));
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.evaluate("window.ran"), undefined);
}

/** Runs axe-core on the page as it stands. */
export async function assertAccessible(page) {
  await page.evaluate(readFileSync(fileURLToPath(import.meta.resolve("axe-core/axe.min.js")), "utf8"));
  const { violations } = await page.evaluate("axe.run()");
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map((node) => node.target)}`), []);
}

export async function assertFitsWidth(page) {
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
}

export function sentence(page, words) {
  return page.locator(".s", { hasText: words });
}

/** Waits until the view is filled and every correction is answered. */
export async function settled(page) {
  await page.waitForFunction(() => document.querySelector("main[aria-busy=false]") && !document.querySelector("[aria-busy=true]"));
}

/** Waits until a jump, or a return, has come to rest. */
export function still(page) {
  return page.evaluate(async () => {
    for (let frames = 0; frames < 8; frames++) await new Promise(requestAnimationFrame);
  });
}

export function isInSight(locator) {
  return locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight && bottom > top;
  });
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return { name: download.suggestedFilename(), content: readFileSync(await download.path(), "utf8") };
}
