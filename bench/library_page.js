// Times the views of a library in headless Chromium, each from the click to the painted page.
// Usage: node bench/library_page.js URL WORDS

import { browser, page, time } from "./browser.js";

/** @type {(selector: string) => Promise<unknown>} */
async function follow(selector) {
  await page.evaluate((selector) => document.querySelector(selector).click(), selector);
  await page.waitForFunction(() => document.querySelector("main[aria-busy=false]"));
}

await time("first page", async () => {
  await page.goto(process.argv[2]);
  await page.waitForFunction(() => document.querySelector("#hits li"));
});
console.log(await page.textContent("#total"));
await page.fill("#search [name=q]", process.argv[3]);
await time("search", () => follow("#search button"));
console.log(await page.textContent("#total"));
await time("filter", () => follow("[data-facet=outcome] a"));
await time("judgment, at the passage", () => follow("#hits .pin"));
await time("its similar cases, after that", () => page.waitForFunction(() => document.querySelector("#research section + section h2 + *")));
await browser.close();
