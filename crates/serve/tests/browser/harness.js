// Chromium, for the tests beside this file. LIVE_ASSETS=1 serves scripts and styles from the
// working tree, which saves a build.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { MARKUP, program } from "./product.js";

export * from "./product.js";
export const PHONE = { viewport: { width: 390, height: 760 } };

const browser = await chromium.launch({ executablePath: program("CHROMIUM", "chromium") });
after(() => browser.close());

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
