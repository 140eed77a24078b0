import assert from "node:assert/strict";
import { exported, savedSgf } from "./library.js";
import { clickCell, marked, newGame, openGame, reads, review, visit } from "./visit.js";

visit("a move made while looking back is undone and redone, after a reload too", "", async (page) => {
  await openGame(page, "5x5 a1 b2 c3");
  await page.check("[value=play]");
  await page.click("#first");
  await clickCell(page, "e5");
  await reads(page, "#depth", "1 / 1");
  await page.reload();
  await reads(page, "#depth", "1 / 1");
  await page.click("#undo");
  await reads(page, "#depth", "3 / 3");
  await page.keyboard.press("Control+Shift+Z");
  await reads(page, "#depth", "1 / 1");
  await page.click("#undo");
  // Past the start of the history, Undo takes the game's own moves back.
  await page.keyboard.press("u");
  await reads(page, "#depth", "2 / 2");
  await page.click("#redo");
  await reads(page, "#depth", "3 / 3");
});

visit(
  "resigning asks, and a finished game is played on only in a copy",
  "index.html#5,a1b2c3",
  async (page) => {
    await page.click("#resign");
    await page.click("#ask-no");
    await page.click("#resign");
    await reads(page, "#ask-question", "Resign for White?");
    await page.click("#ask-yes");
    await reads(page, "#status", "Black wins by resignation");
    await page.click("#first");
    await clickCell(page, "e5");
    await page.click("#ask-yes");
    await reads(page, "#depth", "1 / 1");
    await page.click("#open");
    await reads(page, "#saves .entry:not([aria-current])", "4 moves · black wins by resignation");
  },
);

visit("moves tried stay a variation until they are made the main line", "index.html#5,a1", async (page) => {
  await reads(page, "#depth", "1 / 1");
  await page.check("[value=analyse]");
  await clickCell(page, "c3");
  await reads(page, "#moves .aside", "c3");
  await page.getByLabel("Comment").pressSequentially("The centre ]");
  await page.click("#back");
  await clickCell(page, "d4");
  await page.getByRole("button", { name: "Delete variation" }).click();
  await page.check("[value=play]");
  await reads(page, "#depth", "1 / 1");
  await page.check("[value=analyse]");
  await page.click("#branches button");
  await page.click("#promote");
  assert.match(await savedSgf(page), /;B\[a1\]\(;W\[c3\]C\[The centre \\\]\]\)\(;\)\)$/);
  for (const what of ["main line", "deleting d4", "trying d4", "comment"]) {
    await page.click("#undo");
    await reads(page, "#notice", what);
  }
  assert.doesNotMatch(await savedSgf(page), /C\[/);
});

visit("a position outlasts a change of size and a cleared board", "index.html#5,a1e5", async (page) => {
  await reads(page, "#depth", "2 / 2");
  await page.check("[value=setup]");
  await page.selectOption("#setup-size", "3x3");
  await page.locator("[data-cell=e5]").waitFor({ state: "detached" });
  assert.deepEqual(await marked(page, ".placed"), ["a1"]);
  await page.click("#undo");
  await page.locator(".placed[data-at=e5]").waitFor();
  await page.click("#clear");
  await page.locator(".placed[data-at=e5]").waitFor({ state: "detached" });
  await page.click("#undo");
  await page.locator(".placed[data-at=e5]").waitFor();
  assert.deepEqual(await marked(page, ".placed"), ["a1", "e5"]);
});

visit(
  "two tabs share one game, and one save holds its review and what came after",
  "",
  async (page, host) => {
    await openGame(page, "3x3 a1 b2");
    const other = await page.context().newPage();
    await other.goto(host.address);
    await reads(other, "#depth", "2 / 2");
    await review(page);
    await reads(other, "#summary", "Blunders");
    await other.click("#back");
    await clickCell(other, "c3");
    await other.getByLabel("Comment").fill("Mine");
    await reads(page, "#moves", "+1");
    await page.locator("#undo[title*=comment]").waitFor();
    const sgf = await savedSgf(other);
    assert.match(sgf, /B\[a1\]C\[Review: a1 is a proved blunder/);
    assert.match(sgf, /W\[c3\]C\[Mine\]/);
    await page.reload();
    await reads(page, "#summary", "Blunders");
    await page.click("#open");
    await page.locator("#saves[aria-busy=false]").waitFor();
    assert.equal(await page.locator("#saves .entry").count(), 1);
  },
);

visit("games are told apart, named and deleted, and keep their dates", "", async (page) => {
  await page.clock.setFixedTime("2024-03-05T12:00:00");
  await openGame(page, "(;GM[11]SZ[4]PB[Ann]PW[Bob]RE[W+Resign];B[a1];W[c2])");
  // The dialog closes before the game is saved, and so dated.
  await reads(page, "#black-name", "Ann");
  await page.clock.setFixedTime("2025-07-09T12:00:00");
  await newGame(page, { opponent: "friend", size: "3" });
  await clickCell(page, "b2");
  await reads(page, "#depth", "1 / 1");
  await page.click("#open");
  await page.getByLabel("Name Ann – Bob").click();
  await page.keyboard.type("Final\n");
  await page.keyboard.press("Enter");
  await reads(page, "#black-name", "Ann");
  await page.click("#back");
  await page.click("#open");
  await reads(
    page,
    "#saves [aria-current]",
    /^FinalAnn – Bob · 4×4 · 2 moves · White wins by resignation.*2024/,
  );
  await page.getByLabel("Delete Final").click();
  await page.click("#ask-yes");
  await reads(page, "#depth", "0 / 0");
  await page.keyboard.press("Escape");
  assert.doesNotMatch(await exported(page), /Ann|Final/);
});
