import assert from "node:assert/strict";
import { reads, visit } from "./visit.js";

visit("the odds, the grid and the flips follow the typing", "dice", async (page) => {
  await reads(page, "#cycle", "Red > Blue > Green > Red");
  await reads(page, "#diagram", "25/36");
  await reads(page, "#flips tr:last-child", "yesyesno");
  assert.equal(await page.locator("#grid td.green").count(), 21);

  await page.getByLabel("Die 1: faces").fill("9 9 x");
  await reads(page, "#problem", /^Red: .*x/);
  await page.getByLabel("Die 1: name").fill("<b>Nine");
  await page.getByLabel("Die 1: faces").fill("9 9");
  await reads(page, "#grid-odds", "<b>Nine wins 100%");
  await reads(page, "#cycle", "No cycle");
  await reads(page, "#flips tr:last-child", "no".repeat(12));
  await page.reload();
  await reads(page, "#grid-odds", "<b>Nine wins 100%");

  await page.selectOption("#set", "efron");
  await reads(page, "#cycle", "A > B > C > D > A");
});

visit("the computer takes the best reply, and fifty throws are scored", "dice", async (page) => {
  await reads(page, "#cycle", "Red");
  await page.click("#play");
  await reads(page, "#outcome", /Red wins [\d.]+% of such games against Green/);
  const [own, other] = String(await page.textContent("#score"))
    .split(":")
    .map(Number);
  assert.equal(own + other, 50);
  assert.equal(await page.locator("#throws .lost").count(), other);
});
