import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { JUDGMENT, MARKUP, assertMarkupIsText, peshkar, scratch, serve, tab } from "./harness.js";

const codePoints = [...JUDGMENT];
const wordsOf = ([start, end]) => codePoints.slice(start, end).join("");
const settled = (page) => page.locator("#review[aria-busy=false]").waitFor();
const sentence = (page, words) => page.locator(".s", { hasText: words });

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

/** The middle of some words of the judgment, and its two ends. */
async function pointsOf(page, words) {
  await sentence(page, words).first().evaluate((element) => element.scrollIntoView({ block: "center" }));
  return sentence(page, words).first().evaluate(async (element, words) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const letters = [];
    while (walker.nextNode()) for (let i = 0; i < walker.currentNode.length; i++) letters.push([walker.currentNode, i]);
    const start = element.textContent.indexOf(words);
    return [start + 1, start + words.length - 1].map((index) => {
      const range = new Range();
      range.setStart(...letters[index]);
      const { x, y, height } = range.getBoundingClientRect();
      return [x, y + height / 2];
    });
  }, words);
}

async function clickOn(page, words) {
  await page.mouse.click(...(await pointsOf(page, words))[0]);
  await settled(page);
}

async function exported(page, url) {
  await page.goto(url);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#export")]);
  return readFileSync(await download.path(), "utf8").trim().split("\n").map(JSON.parse);
}

async function pasted(t, store) {
  const server = await serve(t, store);
  const page = await tab(t);
  await page.goto(server.url);
  await page.fill("#paste textarea", JUDGMENT);
  await page.click("#paste button");
  await page.waitForSelector(".judgment");
  return { server, page };
}

async function writtenPage(t, options) {
  const [input, output] = [join(scratch, "rows.jsonl"), join(scratch, "page.html")];
  writeFileSync(input, JSON.stringify({ id: MARKUP, text: JUDGMENT }));
  peshkar("analyze", input, "-o", output);
  const page = await tab(t, options);
  await page.goto(pathToFileURL(output).href);
  return page;
}

test("the written page filters, and an authority leads to its mentions", async (t) => {
  const page = await writtenPage(t);
  await assertMarkupIsText(page);
  const shown = (selector) => page.locator(`${selector}:visible`).evaluateAll((all) => all.map((e) => e.dataset.label));
  const all = await shown(".s");

  await page.click(".roles [data-label=PREAMBLE]");
  assert.deepEqual(await shown(".s"), all.filter((role) => role === "PREAMBLE"));
  await page.click(".showing button");
  await page.click(".types [data-label=PROVISION]");
  assert.equal((await shown(".s")).length, 2);
  assert.deepEqual(await page.locator(".lit").allTextContents(), ["Section 420", "Section 420"]);

  await page.click(".roles [data-label=PREAMBLE]");
  for (const words of ["trial court", "not attracted"]) {
    await page.locator(".authority", { hasText: "Section 420" }).click();
    assert.ok(await sentence(page, words).locator(".arrived").isVisible());
  }
  assert.deepEqual(await shown(".s"), all);
});

test("the written page fits a phone, and reads without its script", async (t) => {
  const page = await writtenPage(t, { viewport: { width: 360, height: 700 }, javaScriptEnabled: false });
  await page.locator(".authority", { hasText: "Section 420" }).click();
  assert.equal(await page.locator(":target").textContent(), "Section 420");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
});

test("upload, explain, correct by mouse, kill, restart and export", async (t) => {
  let server = await serve(t, "mouse");
  const page = await tab(t);
  await page.goto(server.url);
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.setInputFiles("#files", [file(`${MARKUP}.pdf`, ""), file(`${MARKUP}.txt`, JUDGMENT)]);
  await page.waitForSelector("#reviews a");
  assert.equal(await page.textContent("#uploads"), `${MARKUP}.pdf: the file is empty`);
  await assertMarkupIsText(page);
  await page.click("#reviews a");

  await clickOn(page, "never delivered");
  await page.waitForSelector("#why .total");
  const weights = await page.locator("#why data").evaluateAll((all) => all.map((e) => Number(e.value)));
  const margin = weights.pop();
  assert.ok(weights.length > 0 && Math.abs(weights.reduce((a, b) => a + b) - margin) < 0.01);
  await assertMarkupIsText(page);
  await page.click("[data-choice=ISSUE]");

  await settled(page);
  const [from, to] = await pointsOf(page, "blue heron");
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
  await page.click("[data-choice=ORG]");
  await page.click("[data-command=endLater]");
  await settled(page);
  await clickOn(page, "Section 420");
  await page.click("[data-command=remove]");
  await settled(page);

  await server.stop("SIGKILL");
  await page.click("#confirm");
  assert.match(await page.locator("#alert:visible").textContent(), /Not saved/);
  server = await serve(t, "mouse");
  const [document] = await exported(page, server.url);
  const labelled = (spans, words) => spans.find(({ start, end }) => wordsOf([start, end]).includes(words));
  assert.equal(document.text, JUDGMENT);
  assert.equal(labelled(document.sentences, "never delivered").role, "ISSUE");
  assert.equal(labelled(document.entities, "blue heron mill").label, "ORG");
  assert.equal(document.entities.filter((entity) => entity.text === "Section 420").length, 1);
  assert.deepEqual(document.checked.roles.map(wordsOf), ["The blue heron mill never delivered it."]);
  assert.deepEqual(document.checked.entities.map(wordsOf), ["blue heron mill", "Section 420"]);

  await page.click("#reviews a");
  await page.click("#undo");
  await settled(page);
  assert.equal(await page.locator(".e", { hasText: "Section 420" }).count(), 2);
  assert.deepEqual(await server.stop("SIGTERM"), [0, null]);
});

test("paste, and correct by keyboard, the least sure first", async (t) => {
  const { server, page } = await pasted(t, "keys");
  const confidences = (selector) => page.locator(selector).evaluateAll((all) => all.map((e) => Number(e.dataset.confidence)));
  const ranked = (await confidences(".s, .e")).sort((a, b) => a - b);
  await press(page, "n");
  assert.deepEqual(await confidences(".selected"), [ranked[0]]);
  await press(page, "n");
  assert.deepEqual(await confidences(".selected"), [ranked[1]]);

  await clickOn(page, "never delivered");
  await press(page, "a", "ArrowRight", "Shift+ArrowRight", "8");
  assert.deepEqual(await page.locator(".selected[data-label=ORG]").allTextContents(), ["blue heron"]);
  await press(page, "[", "9");
  assert.deepEqual(await page.locator(".selected[data-label=GPE]").allTextContents(), ["The blue heron"]);
  await press(page, "x", "u", "u", "u", "u", "Shift+U");
  assert.deepEqual(await sentence(page, "heron").locator("[data-label=ORG]").allTextContents(), ["blue heron"]);

  await press(page, "j", "k", "3", "Enter");
  assert.match(await page.textContent(".selected"), /^The notice read/);
  assert.match(await page.textContent("#progress"), /^1 of/);
  const [document] = await exported(page, server.url);
  const range = document.checked.roles[0];
  assert.deepEqual(document.checked, { roles: [range], entities: [range] });
  assert.equal(document.sentences.find(({ start }) => start === range[0]).role, "RLC");
});

test("a change in another tab shows with the next correction", async (t) => {
  const { page } = await pasted(t, "tabs");
  const other = await tab(t);
  await other.goto(page.url());
  await clickOn(other, "never delivered");
  await press(other, "4");
  await clickOn(page, "no intention");
  await press(page, "Enter");
  assert.equal(await sentence(page, "never delivered").getAttribute("data-label"), "ISSUE");
  assert.equal(await page.locator(".s.checked").count(), 2);
});

test("the page asks for the server's token", async (t) => {
  const server = await serve(t, "token", "--token", "open-sesame");
  const page = await tab(t);
  await page.goto(server.url);
  await page.fill("#unlock input", "open-sesame");
  await page.keyboard.press("Enter");
  assert.ok(await page.waitForSelector("#home"));
});
