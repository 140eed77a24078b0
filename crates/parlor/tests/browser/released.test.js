import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { downloaded, marked, reads, visit } from "./visit.js";

const storage = JSON.parse(
  await readFile(new URL("../released/022d7c0/local-storage.json", import.meta.url)),
);

visit("all that a release kept in the browser opens", "roly-poly.html", async (page, host) => {
  await page.evaluate((all) => Object.entries(all).forEach((item) => localStorage.setItem(...item)), storage);
  await page.goto(`${host.address}dice.html`);
  await reads(page, "#grid-odds", "Teal");

  await page.goto(host.address);
  await reads(page, "#status", "White to move");
  assert.deepEqual(await marked(page, ".placed"), ["b2", "c5", "d4", "e2", "f6", "h8"]);
  const resume = async (title, depth) => {
    await page.click("#open");
    await page.locator("#saves .entry", { hasText: title }).click();
    await reads(page, "#depth", depth);
  };
  await resume("5 moves", "5 / 5");
  await resume("Zoë", "/ 6");
  await reads(page, "#summary", "Turning point: move 5");
  await page.click("#save");
  assert.match(
    await downloaded(page, "#save-sgf"),
    /A weak start\s+Review: a1 is a proved blunder[^]*Side line/,
  );
  await resume("level 2", "4 / 4");
  await reads(page, "#status", "Your move");
  await page.click("#new");
  assert.deepEqual([await page.inputValue("#opponent"), await page.inputValue("#size")], ["2", "9"]);
});
