// Asking why, and correcting.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  DIVIDED, JUDGMENT, MARKUP, PHONE, assertAccessible, assertFitsWidth, assertMarkupIsText, downloaded, isInSight,
  sentence, serve, settled, still, tab,
} from "./harness.js";

const EXAMPLE = readFileSync("examples/judgment.txt", "utf8");
const codePoints = [...JUDGMENT];
const wordsOf = ([start, end]) => codePoints.slice(start, end).join("");

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

/** The middle of some words of the judgment, and its two ends. */
async function pointsOf(page, words) {
  // After a correction the page holds its place for a few frames.
  await still(page);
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

async function selectWords(page, words) {
  const [from, to] = await pointsOf(page, words);
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
  await settled(page);
}

async function choose(page, name, value) {
  await page.selectOption(`#inspector [name=${name}]`, value);
  await settled(page);
}

async function exported(page, url) {
  await page.goto(url);
  await page.click("#corrected summary");
  return (await downloaded(page, "#export")).content.trim().split("\n").map(JSON.parse);
}

async function reviewing(t, store, text = JUDGMENT, options = {}) {
  const server = await serve(t, store);
  const [{ id }] = await (await fetch(`${server.url}api/reviews`, { method: "POST", body: text })).json();
  const page = await tab(t, options);
  await page.goto(`${server.url}?review=${id}`);
  await settled(page);
  const review = async () => (await (await fetch(`${server.url}api/reviews`)).json())[0];
  return { server, page, review };
}

test("upload, explain, correct by mouse, kill, restart and export", async (t) => {
  let server = await serve(t, "mouse");
  const page = await tab(t);
  await page.goto(server.url);
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.setInputFiles("#files", [file(`${MARKUP}.pdf`, ""), file(`${MARKUP}.txt`, JUDGMENT)]);
  await page.waitForSelector("#hits a");
  assert.equal(await page.textContent("#uploads ul"), `${MARKUP}.pdf: the file is empty`);
  await assertMarkupIsText(page);
  await page.click("#uploads [data-dismiss]");
  await page.click("#hits a");
  await page.click("[data-tab=review]");
  await settled(page);

  await clickOn(page, "never delivered");
  await page.waitForSelector("#why .reasons li");
  assert.doesNotMatch(await page.innerText("#why"), /\d\.\d\d/);
  await page.click("#why summary");
  const weights = await page.locator("#why data").evaluateAll((all) => all.map((e) => Number(e.value)));
  const margin = weights.pop();
  assert.ok(weights.length > 0 && Math.abs(weights.reduce((a, b) => a + b) - margin) < 0.01);
  await assertMarkupIsText(page);
  await page.click("[data-choice=ISSUE]");

  await settled(page);
  await selectWords(page, "blue heron");
  await page.click("[data-choice=ORG]");
  await settled(page);
  await page.click("[data-command=endLater]");
  await settled(page);
  await clickOn(page, "Section 420");
  await page.click("[data-command=remove]");
  await settled(page);

  await server.stop("SIGKILL");
  await page.click("#confirm");
  assert.match(await page.locator("#alert:visible").textContent(), /Not saved/);
  assert.equal(await page.textContent("#state"), "Not saved.");
  server = await serve(t, "mouse");
  const [document] = await exported(page, server.url);
  const labelled = (spans, words) => spans.find(({ start, end }) => wordsOf([start, end]).includes(words));
  assert.equal(document.text, JUDGMENT);
  assert.equal(labelled(document.sentences, "never delivered").role, "ISSUE");
  assert.equal(labelled(document.entities, "blue heron mill").label, "ORG");
  assert.equal(document.entities.filter((entity) => entity.text === "Section 420").length, 1);
  assert.deepEqual(document.checked.roles.map(wordsOf), ["The blue heron mill never delivered it."]);
  assert.deepEqual(document.checked.entities.map(wordsOf), ["blue heron mill", "Section 420"]);

  await page.click("#corrected a");
  await page.click("#undo");
  await settled(page);
  assert.equal(await page.locator(".e", { hasText: "Section 420" }).count(), 2);
  assert.deepEqual(await server.stop("SIGTERM"), [0, null]);
});

test("correct by keyboard, the least sure first", async (t) => {
  const { server, page } = await reviewing(t, "keys");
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

test("a window that is out of date confirms nothing, and catches up", async (t) => {
  const { page, review } = await reviewing(t, "tabs");
  const other = await tab(t);
  await other.goto(page.url());
  await settled(other);
  await clickOn(other, "never delivered");
  await press(other, "4");
  await clickOn(page, "never delivered");
  await press(page, "Enter");
  assert.match(await page.textContent("#alert"), /another window/);
  assert.equal(await page.getAttribute(".selected", "data-label"), "ISSUE");
  assert.equal((await review()).corrections, 1);
});

test("a double click is one act, a neighbour survives a resize, and an undo is shown", async (t) => {
  const { page, review } = await reviewing(t, "double", EXAMPLE);
  await clickOn(page, "Section 415");
  for (const command of ["endLater", "endEarlier"]) await page.click(`[data-command=${command}]`);
  await settled(page);
  assert.deepEqual((await sentence(page, "Section 415").locator(".e").allTextContents()).slice(0, 2), ["Section 415", "IPC"]);
  assert.equal((await review()).corrections, 0);

  await page.keyboard.press("Escape");
  await clickOn(page, "Section 415");
  await page.dblclick("[data-command=remove]", { delay: 120 });
  await settled(page);
  await page.dblclick("#confirm", { delay: 120 });
  await settled(page);
  assert.equal((await review()).corrections, 2);

  await page.evaluate("scrollTo(0, 0)");
  await press(page, "u", "u");
  await still(page);
  assert.equal(await page.textContent(".selected"), "Section 415");
  assert.ok(await isInSight(page.locator(".selected")));
  await page.click("#mode");
  await settled(page);
  await still(page);
  assert.ok(await isInSight(sentence(page, "Section 415")) && await page.isHidden("#toolbar"));
});

test("a rule gives its own reason, and the card is set or pointed at other words", async (t) => {
  const { page } = await reviewing(t, "card", EXAMPLE);
  await clickOn(page, "Meera Raghavan repaid");
  await page.waitForSelector("#why .reasons li");
  assert.match(await page.innerText("#why"), /cause title/);
  await assertAccessible(page);

  await selectWords(page, "on 12.06.2016");
  await choose(page, "answer", "date");
  assert.equal(await page.textContent("[data-field=date]"), "12 June 2016");
  await page.click("[data-command=correctCard]");
  await page.selectOption("#card-form [name=outcome]", "remanded");
  await page.fill("#card-form [name=judges]", "A. B. Menon\nU. Nair");
  await assertAccessible(page);
  await page.click("#card-form .primary");
  await settled(page);
  await page.reload();
  await settled(page);
  assert.deepEqual(await page.locator("[data-field=outcome], [data-field=judges]").allTextContents(), ["Remanded", "A. B. Menon", "U. Nair"]);
});

test("a quotation, an opinion, a treatment and a sentence's end are corrected", async (t) => {
  const { page } = await reviewing(t, "structure", DIVIDED);
  await clickOn(page, "would allow");
  await choose(page, "opinion", "concurring");
  assert.doesNotMatch(await page.innerText(".card"), /2:1|Dissent/);
  await choose(page, "quotation", "record");
  assert.equal(await sentence(page, "would allow").getAttribute("data-name"), "Quoted from the record");
  await clickOn(page, "Devaki");
  await choose(page, "treatment", "distinguished");
  assert.match(await page.textContent(".authorities .treatment"), /^Distinguished/);

  await selectWords(page, "without notice");
  await page.click("[data-command=startSentence]");
  await settled(page);
  assert.match(await page.textContent(".selected"), /^without notice/);
  await press(page, "k");
  await page.click("[data-command=joinNext]");
  await settled(page);
  assert.match(await page.textContent(".selected"), /cancelled without notice/);
});

test("at 390 px the panel opens at its top, and nothing is hidden", async (t) => {
  const { page } = await reviewing(t, "phone", EXAMPLE, PHONE);
  await page.click("[data-command=nextDoubt]");
  await page.click("#confirm");
  await settled(page);
  await page.locator("#inspector").evaluate((panel) => panel.scrollTo(0, 999));
  await page.click("[data-command=nextDoubt]");
  await settled(page);
  assert.equal(await page.locator("#inspector").evaluate((panel) => panel.scrollTop), 0);
  assert.equal(await page.innerText("#state"), "Saved.");
  assert.ok(await page.getByRole("button", { name: "Save as page" }).isVisible());
  await assertFitsWidth(page);
});
