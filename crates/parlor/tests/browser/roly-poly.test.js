import assert from "node:assert/strict";
import { reads, visit } from "./visit.js";

visit("the computer catches a prey that stands still, and a new round begins", "roly-poly", async (page) => {
  await page.check("[name=sides][value=prey]");
  await page.check("[name=level][value='2']");
  // Every state is noted as it shows, so a slow test misses none.
  await page.evaluate(() => {
    const text = (id) => document.getElementById(id).textContent;
    window.states = [];
    new MutationObserver(() => window.states.push(`${text("round")}, ${text("predator-score")}`)).observe(
      document.getElementById("round"),
      { childList: true },
    );
  });
  await page.click("#start");
  await page.waitForFunction(() => window.states.includes("Round 2, 1"));
  assert.ok((await page.evaluate(() => window.states)).includes("Round 1: the predator wins, 1"));
  await page.keyboard.press("p");
  await reads(page, "#round", "Paused");
  await page.keyboard.press("p");
  await reads(page, "#round", "Round");
});

// With this seed the prey starts to the left of the predator, so they do not meet.
visit("two people hold two keys each, all at once", "roly-poly?seed=3", async (page) => {
  await page.check("[name=sides][value=both]");
  await page.click("#start");
  await reads(page, "#round", "Round 1");
  for (const key of ["ArrowRight", "ArrowDown", "a", "w"]) await page.keyboard.down(key);
  await page.locator("#display .prey:first-child").waitFor();
  await page.locator("#display .predator:last-child").waitFor();

  // Against a left key that still counted as held, the prey would not cross the display.
  await page.keyboard.up("a");
  await page.keyboard.up("ArrowRight");
  await page.keyboard.down("d");
  await page.locator("#display .prey:nth-child(5)").waitFor();
});
