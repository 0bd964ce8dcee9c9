// Times the opening and scrolling of a page in headless Chromium, and a correction if it is a review.
// Usage: node bench/long_page.js URL

import { browser, page, time } from "./browser.js";

await time("loaded and painted", async () => {
  await page.goto(process.argv[2]);
  await page.waitForFunction(() => document.querySelector(".authorities"));
});
console.log(`${await page.locator(".s").count()} sentences`);

const frames = await page.evaluate(async () => {
  const gaps = [];
  scrollTo(0, document.body.scrollHeight / 2);
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 300; ) {
    scrollBy(0, 60);
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps.sort((a, b) => a - b).map(Math.round);
});
console.log(`scrolling at 60 px a frame: median ${frames[150]} ms, 95th percentile ${frames[285]} ms`);

const filter = () => page.evaluate(() => document.querySelector(".roles button:nth-of-type(2)").click());
await time("filter on", filter);
await time("filter off", filter);

if (await page.locator(".reviewing").count()) {
  /** @type {(key: string, selector: string) => Promise<unknown>} */
  const press = async (key, selector) => {
    await page.keyboard.press(key);
    await page.waitForFunction((selector) => document.querySelector(selector), selector);
  };
  await time("least sure label, explained", () => press("n", "#why .reasons li"));
  await time("correction saved and shown", () => press("2", "#judgment[aria-busy=false]"));
}
await browser.close();
