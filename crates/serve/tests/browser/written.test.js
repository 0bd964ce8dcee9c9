// The page that `peshkar analyze` writes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  DIVIDED, JUDGMENT, MARKUP, PHONE, assertAccessible, assertFitsWidth, assertMarkupIsText, isInSight, peshkar, scratch,
  sentence, still, tab,
} from "./harness.js";

const LONG = JUDGMENT.replace(/\n5\. /, () => `${Array.from({ length: 90 }, (_, index) =>
  `\n${index + 5}. ${"The witness was examined at length on the loom and its price. ".repeat(5)}${index % 30 === 29 ? "Section 420 of the Indian Penal Code, 1860 was pressed." : ""}\n`).join("")}\n95. `);

async function writtenPage(t, texts, options) {
  const [input, output] = [join(scratch, "rows.jsonl"), join(scratch, "page.html")];
  writeFileSync(input, texts.map((text) => JSON.stringify({ id: MARKUP, text })).join("\n"));
  peshkar("analyze", input, "--fast", "-o", output);
  const page = await tab(t, options);
  await page.goto(pathToFileURL(output).href);
  return page;
}

/** Copies from the start of one element to the end of another, and pastes into a rich-text editor. */
async function pasted(page, first, last) {
  await first.evaluate((from, to) => getSelection().setBaseAndExtent(from, 0, to, to.childNodes.length), await last.elementHandle());
  await page.keyboard.press("ControlOrMeta+c");
  const editor = await page.evaluateHandle(() => document.body.appendChild(Object.assign(document.createElement("div"), { contentEditable: true })));
  await editor.focus();
  await page.keyboard.press("ControlOrMeta+v");
  return editor.evaluate((editor) => {
    const pasted = { text: editor.innerText.trim(), tags: [...new Set([...editor.querySelectorAll(":not(meta)")].map((it) => it.localName + it.getAttributeNames()))] };
    editor.remove();
    return pasted;
  });
}

test("the written page filters, and an authority leads to its mentions", async (t) => {
  const page = await writtenPage(t, [JUDGMENT]);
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
  const page = await writtenPage(t, [JUDGMENT], { viewport: { width: 360, height: 700 }, javaScriptEnabled: false });
  await page.locator(".authority", { hasText: "Section 420" }).click();
  assert.equal(await page.locator(":target").textContent(), "Section 420");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
});

test("a role gives the court's words, and a dissent or a quotation is named as such", async (t) => {
  const page = await writtenPage(t, [DIVIDED]);
  assert.match(await page.innerText(".card"), /Bench divided 2:1/);
  assert.match(await page.innerText(".brief"), /Dissent of C\. D\. Nair/i);
  assert.match(await sentence(page, "cannot be waived").getAttribute("data-name"), /^Quoted from Devaki/);
  await assertAccessible(page);

  const roleOf = (words) => sentence(page, words).getAttribute("data-label");
  for (const role of new Set([await roleOf("would allow"), await roleOf("is dismissed")])) await page.click(`.roles [data-label=${role}]`);
  assert.ok(await sentence(page, "is dismissed").isVisible());
  assert.ok(await sentence(page, "would allow").isHidden());
  await page.click(".hear-all");
  assert.match(await page.locator("p", { hasText: "would allow" }).last().innerText(), /¶\s3 \(C\. D\. Nair, J\., dissenting\)/i);
});

test("a filter marks each omission and keeps the numbers, on screen, in a copy and in print", async (t) => {
  const page = await writtenPage(t, [JUDGMENT]);
  await page.click(".types [data-label=PROVISION]");
  const shown = async () => (await page.locator(".leaf > p:visible").allInnerTexts()).join(" ").replace(/\s+/g, " ");
  assert.match(await shown(), /^2\. The trial court .* 1860\. \[…\] ¶ 4 \[…\] Section 420 .* not attracted\.$/);
  const copy = await pasted(page, sentence(page, "trial court"), sentence(page, "not attracted"));
  assert.match(copy.text, /1860\.\s+\[…\]\s+\[…\] Section 420 .*\s+Meera Rao v\. State of Kerala, .* paras 2, 4$/);

  await page.emulateMedia({ media: "print" });
  const printed = await page.innerText("main");
  assert.match(printed, /Meera Rao v\. State of Kerala[^]*\[…\][^]*not attracted/);
  assert.doesNotMatch(printed, /In brief|Legislation|never delivered/i);
});

test("a copy is clean text with its citation, its pinpoint and whose words they are", async (t) => {
  const page = await writtenPage(t, [DIVIDED], { colorScheme: "dark" });
  const copy = (words) => pasted(page, sentence(page, words), sentence(page, words));
  const dissent = await copy("would allow");
  assert.deepEqual(dissent.tags, ["p"]);
  assert.match(dissent.text, /would allow the appeal\.\s+Kiran Das v\. State of Goa, 2021 INSC 9001 \(Supreme Court of India, 4 March 2021\), para 3 \(C\. D\. Nair, J\., dissenting\)$/i);
  assert.match((await copy("cannot be waived")).text, /para 2 \(.*quoted from Devaki/);
  const bench = page.locator("dt:text('Bench') + dd");
  assert.match((await pasted(page, bench, bench)).text, /Rao; .*Sen; .*Nair$/i);
  await assertAccessible(page);
});

test("focus follows a jump, and Back restores the place and the filter", async (t) => {
  const page = await writtenPage(t, [LONG]);
  await page.locator("h1 a", { hasText: "Meera Rao" }).focus();
  await page.locator(".outcome a").press("Enter");
  assert.match(await page.evaluate("document.activeElement.textContent"), /appeal is allowed/);
  await page.goBack();

  await page.click(".types [data-label=PROVISION]");
  await page.locator(".authority", { hasText: "Nair" }).click();
  assert.equal(await page.locator(".filtered").count(), 0);
  await page.goBack();
  await page.waitForSelector(".filtered [data-label=PROVISION][aria-pressed=true]");
  await page.click(".show-all");

  await still(page);
  const middle = page.locator(".leaf > p", { hasText: "50. The witness" });
  await middle.evaluate((paragraph) => paragraph.scrollIntoView({ block: "center" }));
  await still(page);
  await page.mouse.click(...(await page.locator(".strip").boundingBox().then(({ x, y }) => [x + 5, y + 20])));
  await still(page);
  assert.ok(!(await isInSight(middle)));
  await page.goBack();
  await still(page);
  assert.ok(await isInSight(middle));
});

test("at 390 px an authority's mentions are counted, and Back returns to the same place", async (t) => {
  const page = await writtenPage(t, [LONG], PHONE);
  const link = page.locator(".authority", { hasText: "Section 420" });
  await page.click(".shortcuts [href$=authorities]");
  await still(page);
  const before = await link.boundingBox();
  await link.click();
  for (const step of ["Next", "Next", "Next", "Previous"]) await page.getByRole("button", { name: step }).click();
  assert.equal(await page.textContent(".stepper output"), "3 of 5");
  await still(page);
  assert.ok(await isInSight(page.locator(".arrived")));
  await page.goBack();
  await still(page);
  assert.ok(Math.abs((await link.boundingBox()).y - before.y) < 3);
  await assertFitsWidth(page);
});

test("several judgments start with their contents, and each keeps its own count", async (t) => {
  const page = await writtenPage(t, [JUDGMENT, JUDGMENT.replaceAll("Meera", "Lata")]);
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate("document.activeElement.hash"), "#d1");
  for (const id of ["d1", "d2", "d1"]) await page.locator(`#${id} .authority`, { hasText: "Section 420" }).click();
  assert.deepEqual(await page.locator(".stepper output").allTextContents(), ["2 of 2", "1 of 2"]);
  await page.click("#d2 .to-contents");
  await still(page);
  assert.ok(await isInSight(page.locator("#contents")));
  await assertAccessible(page);
});
