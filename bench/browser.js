// Headless Chromium, and a clock that stops when the page is painted.

import { chromium } from "playwright-core";

export const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
export const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });

/** @type {(what: string, act: () => Promise<unknown>) => Promise<void>} */
export async function time(what, act) {
  const started = performance.now();
  await act();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  console.log(`${what}: ${Math.round(performance.now() - started)} ms`);
}
