import assert from "node:assert/strict";
import { reads, visit } from "./visit.js";

visit("the computer catches a prey that stands still, and a new round begins", "roly-poly", async (page) => {
  await page.check("[name=sides][value=prey]");
  await page.check("[name=level][value='2']");
  await page.click("#start");
  await reads(page, "#round", "Round 1: the predator wins");
  await page.keyboard.press("p");
  await reads(page, "#round", "Paused");
  assert.equal(await page.textContent("#predator-score"), "1");
  await page.keyboard.press("p");
  await reads(page, "#round", "Round 2");
});

// With this seed the prey starts to the left of the predator, so they do not meet.
visit("two people hold two keys each, all at once", "roly-poly?seed=3", async (page) => {
  await page.check("[name=sides][value=both]");
  await page.click("#start");
  await reads(page, "#round", "Round 1");
  for (const key of ["ArrowRight", "ArrowDown", "a", "w"]) await page.keyboard.down(key);
  await page.locator("#display .prey:first-child").waitFor();
  await page.locator("#display .predator:last-child").waitFor();

  // Only if the first keys are heard to come up can the prey stop after one step.
  await page.keyboard.up("a");
  await page.keyboard.up("w");
  await page.evaluate(() => {
    for (const kind of ["keydown", "keyup"])
      document.dispatchEvent(new KeyboardEvent(kind, { code: "KeyD" }));
  });
  await page.waitForTimeout(500);
  await page.locator("#display .prey:nth-child(2)").waitFor();
});
