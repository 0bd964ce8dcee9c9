// The main paths in Firefox as it is released, which Puppeteer drives and Playwright does not.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { peshkar, program, scratch, serve } from "./product.js";

test("Firefox: add, search, read, correct, filter, copy and go Back", async (t) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: program("FIREFOX", "firefox-esr") });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.setViewport({ width: 1400, height: 900 });
  const shows = (selector, words) =>
    page.waitForFunction((selector, words) => !document.querySelector("[aria-busy=true]")
      && [...document.querySelectorAll(selector)].some((it) => it.checkVisibility() && it.textContent.includes(words)), {}, selector, words);
  const click = (selector) => page.locator(selector).click();

  await page.goto((await serve(t, "firefox")).url);
  await shows("#intake", "Drop judgments");
  await (await page.$("#files")).uploadFile(...["nair", "khan"].map((name) => `examples/library/${name}.txt`));
  await shows("#total", "2 judgments");
  await page.type("#search [name=q]", '"hereby overruled"');
  await page.keyboard.press("Enter");
  await shows("#total", "1 of 2");
  await click("#hits .pin");
  await shows(".arrived", "hereby overruled");
  await click(".elsewhere");
  await shows("#flags", "Overruled in");

  await click("[data-tab=review]");
  await shows("#progress", "0 of");
  await page.keyboard.press("n");
  await shows("#why", "The arithmetic");
  await page.keyboard.press("Enter");
  await shows("#state", "Saved.");
  await page.evaluate("history.go(-3)");
  await shows("#total", "1 of 2");

  peshkar("analyze", "examples/judgment.txt", "-o", join(scratch, "page.html"));
  await page.goto(pathToFileURL(join(scratch, "page.html")).href);
  await click(".types [data-label=PROVISION]");
  await page.evaluate(() => {
    const shown = document.querySelectorAll(".s:not([hidden])");
    getSelection().setBaseAndExtent(shown[0], 0, shown[1], shown[1].childNodes.length);
    addEventListener("copy", ({ clipboardData }) => (window.copied = clipboardData.getData("text/plain")));
  });
  await page.keyboard.down("Control");
  await page.keyboard.press("c");
  await page.keyboard.up("Control");
  assert.match(await page.evaluate("window.copied"), /^2\. By its .* \[…\]\s+\[…\]\s+6\. Section 415 .*\s+Meera Raghavan v\. .* paras 2, 6$/);
  await click(".outcome a");
  await shows(".arrived", "appeal is allowed");
  await page.evaluate("history.back()");
  await shows(".showing", "Provision");
  assert.deepEqual(faults, []);
});
