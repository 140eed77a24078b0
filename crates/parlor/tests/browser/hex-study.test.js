import assert from "node:assert/strict";
import { join } from "node:path";
import { isFirefox } from "./browser.js";
import { clickCell, downloaded, marked, newGame, openGame, reads, review, visit } from "./visit.js";

/** @import { Page } from "playwright-core" */

const CORPUS = process.env.PARLOR_CORPUS;
/** Little Golem calls the opener W. The game is a1 b3 c2 b2, and a1 is a proved loss on 4x4. */
const LITTLE_GOLEM =
  "(;FF[4]EV[null]PB[Ann]PW[Bob]SZ[4]GC[ game #1]SO[http://www.littlegolem.com];W[aa];B[bc];W[cb];B[bb])";

/**
 * @param {Page} page
 * @param {string} button
 */
async function saved(page, button) {
  await page.click("#save");
  return downloaded(page, button);
}

visit("a dropped Little Golem game is reviewed, with proofs and better lines", "", async (page) => {
  await reads(page, "#status", "Your move");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "game.hsgf"));
    return transfer;
  }, LITTLE_GOLEM);
  await page.dispatchEvent("#board", "drop", { dataTransfer });
  await reads(page, "#black-name", "Ann");
  await review(page);
  await page.click("#graph", { position: { x: 9, y: 40 } });
  await reads(page, "#judgement", /a1 is a proved blunder: it loses, and (d1|c2|b3|a4) wins/);
  // Firefox saves the file too, but does not tell Playwright.
  if (!isFirefox) assert.match(await saved(page, "#save-sgf"), /B\[a1\]C\[Review: a1 is a proved blunder/);

  await page.getByRole("button", { name: "Better line" }).click();
  await page.click("#keep-line");
  await page.locator("#moves .aside").first().waitFor();
  await reads(page, "#depth", /^1 \//);
  assert.match(String(await marked(page, ".placed")), /^(d1|c2|b3|a4)$/);
  await page.keyboard.press("m");
  await page.reload();
  await reads(page, "#summary", "a proved loss");
});

visit(
  "a real Little Golem game is opened and reviewed",
  "",
  async (page) => {
    await reads(page, "#status", "Your move");
    await page.setInputFiles("#file", join(CORPUS ?? "", "hex/records/littlegolem-1870429.hsgf"));
    await reads(page, "#status", "Black wins by resignation");
    await review(page);
    await page.keyboard.press("ArrowLeft");
    await reads(page, "#judgement", /^\s*11\. /);
    await reads(page, "#summary", /The opening \w+ gives its owner/);
  },
  { skip: !CORPUS && "PARLOR_CORPUS names no folder of records" },
);

visit("an error's reason is drawn on the board, and leads to its lesson", "", async (page) => {
  await openGame(page, "(;GM[11]SZ[5]AB[b4][d4][b5]AW[a3][b3];B[a1])");
  await review(page);
  await reads(page, "#reasons", /a1 ignores the opponent's threat to win with/);
  const region = await marked(page, ".review-layer .urgent");
  assert.ok(region.length && !region.includes("a1"));
  assert.equal((await marked(page, ".review-layer .pick")).length, 1);
  await page.locator("#reasons button").first().press("Enter");
  assert.deepEqual(await marked(page, ".review-layer .urgent"), []);
  await page.reload();
  await page.getByRole("link", { name: "Lesson: Must-play" }).click();
  await page.waitForURL(/learn\.html#must-play$/);
});

visit("markup in names and comments stays text", "", async (page) => {
  const markup = "<img src=x onerror=alert(1)><b>&amp;";
  await openGame(page, `(;FF[4]GM[11]SZ[3]PB[${markup}];B[b2]C[${markup}])`);
  await reads(page, "#black-name", markup);
  assert.equal(await page.inputValue("#comment"), markup);
  assert.match(await saved(page, "#save-svg"), /&lt;img src=x/);
  await openGame(page, "3x3 a1");
  await page.click("#open");
  await reads(page, "#saves", markup);
  assert.equal(await page.locator("main img, main b, dialog img, dialog b").count(), 0);
});

visit("the keys step through a game and its variations", "", async (page) => {
  await openGame(page, "(;FF[4]GM[11]SZ[5];B[c3](;W[b4];B[d2])(;W[d2];B[b4];W[a5]))");
  for (const [key, depth, stones] of [
    ["ArrowLeft", "2 / 3", "b4,c3"],
    ["ArrowDown", "2 / 4", "c3,d2"],
    ["Home", "0 / 4", ""],
    ["End", "4 / 4", "a5,b4,c3,d2"],
    ["m", "1 / 3", "c3"],
  ]) {
    await page.keyboard.press(key);
    await reads(page, "#depth", depth);
    assert.equal(String(await marked(page, ".placed")), stones);
  }
  await page.click("#save");
  await page.waitForFunction(() =>
    /hexworld\.org\/board\/#5,c3,b4d2$/.test(
      /** @type {HTMLInputElement} */ (document.getElementById("link")).value,
    ),
  );
});

visit("a text that is no game, or several, says so", "", async (page) => {
  await openGame(page, "https://hexworld.org/board/#3,b2");
  await page.click("#open");
  await page.fill("#pasted", "3x3 a1 a1");
  await page.click("#open-form .primary");
  await reads(page, "#open-error", "a1 is occupied");
  await page.fill(
    "#pasted",
    "(;GM[11]SZ[3];B[a1];W[a1])(;GM[11]SZ[3]PB[Bob];B[a1])(;GM[11]SZ[3]PB[Eve];B[c3];W[a2])",
  );
  await page.click("#open-form .primary");
  await reads(page, "#picks", /Cannot be read.*a1 is occupied.*2\. Bob – White/);
  await page.fill("#pick-filter", "eve");
  await page.click("#picks button");
  await reads(page, "#depth", "2 / 2");
});

visit("a side line's review is not shown as the game's", "", async (page) => {
  await openGame(page, "(;GM[11]SZ[3];B[b2](;W[a1];B[c1])(;W[c1];B[a3]))");
  await page.click("#back");
  await page.keyboard.press("ArrowDown");
  await reads(page, "#review-start", "Review this side line");
  await review(page);
  await reads(page, "#review-intro", "side line, not of the game");
  await page.keyboard.press("m");
  await reads(page, "#review-start", "Review this game");
  assert.equal(await page.textContent("#summary"), "");
  await review(page);
  await reads(page, "#summary", "The opening b2 decided the game");
});

visit("a position is set up, analysed, solved and explained", "", async (page) => {
  await openGame(page, "https://hexworld.org/board/#4");
  await page.locator("#board .pick.best").waitFor();
  await page.click("#solve");
  await reads(page, "#finding", /Proved: Black wins.*4 winning moves\. ✓ wins, ✕ loses/);
  await clickCell(page, "a1");
  await page.click("#back");
  await reads(page, "#finding", "4 winning moves");
  assert.deepEqual(await marked(page, ".pick.best"), ["a4", "b3", "c2", "d1"]);
  assert.equal((await marked(page, ".pick.lost")).length, 12);

  await page.check("[value=setup]");
  await clickCell(page, "c2");
  await page.check("[name=turn][value=white]");
  await reads(page, "#status", "White to move");
  await page.check("[value=analyse]");
  await page.check("#connections");
  await page.locator("#board .link").first().waitFor({ state: "attached" });
  assert.ok((await marked(page, ".carrier")).includes("d1"));
  await page.check("#must-play");
  await reads(page, "#explanation", "No move stops Black");
});

visit("a right click or a long press compares a move with the engine's own", "#11,a3f6", async (page) => {
  const listed = () => page.locator("#candidates strong").allTextContents();
  const cell = (/** @type {string} */ name) => page.locator(`[data-cell="${name}"]`);
  await page.check("[value=analyse]");
  await reads(page, "#finding", "a cell to compare it");
  await cell("f1").click({ button: "right" });
  await reads(page, "#finding", "Best of these");
  assert.deepEqual((await listed()).slice(1), ["f1"]);

  await cell("e1").dispatchEvent("pointerdown", { pointerType: "touch", isPrimary: true });
  await reads(page, "#candidates", "e1");
  await page.waitForFunction(() => document.querySelectorAll("#candidates button").length === 3);
  await cell("e1").dispatchEvent("pointerup", { pointerType: "touch" });
  await cell("e1").dispatchEvent("click");
  await cell("f1").click({ button: "right" });
  await page.waitForFunction(() => document.querySelectorAll("#candidates button").length === 2);
  assert.deepEqual((await listed()).slice(1), ["e1"]);
  await cell("e1").click({ button: "right" });
  await reads(page, "#finding", "Black to move");
  await reads(page, "#depth", /^2 \//);
});

visit("a game between friends is reviewed under its swap rule", "", async (page) => {
  await newGame(page, { opponent: "friend", size: "5", swap: true });
  await clickCell(page, "a1");
  await reads(page, "#depth", "1 / 1");
  await page.check("[value=review]");
  await review(page);
  await reads(page, "#judgement", "Under the swap rule that is no error");
});
