// Research: adding, searching, and the tools of a judgment.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  JUDGMENT, PHONE, assertAccessible, assertFitsWidth, downloaded, isInSight, peshkar, scratch, sentence, serve, settled,
  still, tab,
} from "./harness.js";

peshkar("library", "add", "examples/library", "examples/judgment.txt", "--library", join(scratch, "examples"));

async function opened(t, name, options, filled = true) {
  if (filled) cpSync(join(scratch, "examples"), join(scratch, name), { recursive: true });
  const server = await serve(t, name, "--fast");
  const page = await tab(t, options);
  await page.goto(server.url);
  await settled(page);
  return { server, page };
}

async function follow(page, selector) {
  await page.locator(selector).locator("visible=true").first().click();
  await settled(page);
}

async function search(page, words) {
  await page.fill("#search [name=q]", words);
  await follow(page, "#search button");
}

const titles = (page) => page.locator("#hits h3").allTextContents();

for (const [width, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`${width}: search, filter, land on the passage, follow a case, and go Back`, async (t) => {
    const { page } = await opened(t, width, options);
    await search(page, "anticipatory bail");
    const all = await titles(page);
    if (width === "phone") await page.click("#facets > summary");
    await follow(page, "[data-facet=court] a:has-text('Supreme Court')");
    const filtered = await titles(page);
    assert.ok(filtered.length > 0 && filtered.length < all.length);
    await assertAccessible(page);
    await assertFitsWidth(page);

    await search(page, '"hereby overruled"');
    await follow(page, "#hits .pin");
    await still(page);
    assert.ok(await isInSight(sentence(page, "hereby overruled").and(page.locator(".arrived"))));
    await follow(page, ".authorities li:has-text('Leela Nair') .elsewhere");
    assert.match(await page.innerText("#flags"), /^Overruled in .*Khan/i);
    assert.match(await page.innerText("#research"), /of the 6 judgments in your library cite it[^]*Followed 1/);
    await page.waitForSelector("#research :text('More, with passages'), #research :text('has none')");
    await assertAccessible(page);
    await assertFitsWidth(page);

    await page.goBack();
    await page.waitForSelector(".card h1:has-text('Khan')");
    await page.goBack();
    await page.goBack();
    await page.waitForFunction(() => document.querySelector("#search [name=q]").value === "anticipatory bail");
    await page.reload();
    await settled(page);
    assert.deepEqual(await titles(page), filtered);
  });
}

test("dates, a masked copy and the Word note are a click away", async (t) => {
  const { page } = await opened(t, "tools");
  await search(page, "Raghavan");
  await follow(page, "#hits a");
  const note = await downloaded(page, "#tabs [data-format=docx]");
  assert.deepEqual([note.name, note.content.slice(0, 2)], ["Meera Raghavan v. State of Kerala.docx", "PK"]);

  await follow(page, "[data-tab=dates]");
  assert.equal(await page.locator(".dates tbody th").first().textContent(), "12 June 2016");
  await assertAccessible(page);
  await follow(page, "[data-tab=mask]");
  assert.doesNotMatch(await page.textContent(".copy"), /Meera|Suresh/);
  await page.getByLabel("Suresh Babu").uncheck();
  await page.getByLabel("Also mask").fill("chit fund");
  const { name, content } = await downloaded(page, "[data-copy=txt]");
  assert.ok(name === "masked.txt" && content.includes("Suresh Babu") && !/Meera|chit fund/.test(content));
  await page.waitForSelector(".copy:has-text('Suresh Babu')");
  await assertAccessible(page);
  await page.emulateMedia({ media: "print" });
  assert.doesNotMatch(await page.innerText("body"), /Meera/);
});

test("a draft is checked and not kept, and any case can be looked up", async (t) => {
  const { page } = await opened(t, "check");
  await follow(page, "a:text('Check a draft')");
  await page.setInputFiles("#draft-file", "examples/draft.txt");
  await page.waitForSelector(".finding");
  assert.match(await page.innerText("#findings"), /library of 6 judgments[^]*Overruled[^]*Not in your library/);
  await assertAccessible(page);

  await follow(page, "a:text('Who cites')");
  await page.fill("#cites input", "AIR 2004 SC 9870");
  await follow(page, "#cites button");
  assert.match(await page.innerText("#citator"), /Leela Nair[^]*Overruled in/i);
  await assertAccessible(page);
  await follow(page, "#bar nav a:text('Library')");
  await follow(page, "#by-facts");
  await page.fill("#search textarea", "A cashier of a co-operative bank cheated its depositors.");
  await follow(page, "#search button");
  assert.match((await titles(page))[0], /Leela Nair/i);
});

test("a batch goes on while a judgment is read and more files are chosen", async (t) => {
  const { page } = await opened(t, "batch", {}, false);
  await assertAccessible(page);
  const file = (number) => ({
    name: `${number}.txt`, mimeType: "text/plain", buffer: Buffer.from(JUDGMENT.replace("No. 12", `No. ${number}`).replace("40,000", number)),
  });
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/api/library?name=3.txt", (route) => held.then(() => route.continue()));
  await page.setInputFiles("#files", [1, 2, 3, 4].map(file));
  await page.waitForSelector("#uploads :text('Adding 3 of 4')");
  await page.setInputFiles("#files", [5, 1].map(file));
  await follow(page, "#hits a");
  release();
  await page.waitForSelector("#uploads :text('5 judgments added, 1 already in your library.')");
  assert.ok(await page.isVisible(".judgment"));
  await page.goBack();
  await page.setInputFiles("#files", [6, 7, 8].map(file));
  await page.waitForSelector("#total:text('8 judgments')");
});

test("a double click deletes one judgment, and Undo puts it back", async (t) => {
  const { page, server } = await opened(t, "delete");
  const before = await titles(page);
  const address = await page.getAttribute("#hits a", "href");
  await page.dblclick("#hits .delete >> nth=0", { delay: 400 });
  await page.waitForSelector("#total:text('5 judgments')");
  assert.deepEqual(await titles(page), before.slice(1));

  const other = await tab(t);
  await other.goto(server.url + address);
  await follow(other, "#missing a:text('Back to your library')");
  assert.equal((await titles(other)).length, 5);
  await page.click("#restore");
  await page.waitForSelector("#total:text('6 judgments')");
});

test("a few words are no judgment, and a whole text opens", async (t) => {
  const { page } = await opened(t, "paste", {}, false);
  await page.click("#intake summary");
  await page.fill("#paste textarea", "hello");
  await page.click("#paste button");
  assert.match(await page.textContent("#paste [role=alert]"), /too short/);
  await page.fill("#paste textarea", JUDGMENT);
  await page.click("#paste button");
  await page.waitForSelector(".card h1:has-text('Meera Rao')");
});

test("a damaged review of the first release is named, and can be deleted", async (t) => {
  cpSync("crates/serve/tests/stored/0.1.0", join(scratch, "damaged"), { recursive: true });
  const path = join(scratch, "damaged", "5ee1c0e511b384991a384e23.document.json");
  writeFileSync(path, readFileSync(path).subarray(0, 100));
  const { page } = await opened(t, "damaged", {}, false);
  assert.match(await page.innerText("#damaged"), /rao\.html cannot be read/);
  page.on("dialog", (dialog) => dialog.accept());
  await page.click("#damaged .delete");
  await page.waitForSelector("#damaged", { state: "hidden" });
});

test("the page asks for the server's token", async (t) => {
  const server = await serve(t, "token", "--token", "open-sesame");
  const page = await tab(t);
  await page.goto(server.url);
  await page.fill("#unlock input", "open-sesame");
  await page.keyboard.press("Enter");
  assert.ok(await page.waitForSelector("#library"));
});
