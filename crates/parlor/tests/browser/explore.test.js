/** @file The Openings and Corners tabs of the Study page. */

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { audit, fits } from "./screens.js";
import { OFFLINE, clickCell, marked, openGame, reads, visit } from "./visit.js";

const row = (move) => `#replies [data-move="${move}"]`;
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

const CLUB = `(;GM[11]SZ[3]PB[<b>Ann</b>]PW[Bob]RE[W+]C[First round];B[a1];W[b2];B[c1])
  (;GM[11]SZ[3]PB[<b>Ann</b>]PW[Cy]RE[W+];B[c3];W[b2])
  (;GM[11]SZ[3];B[a1];W[a1])
  (;GM[11]SZ[3]PB[Bob]PW[<b>Ann</b>]RE[B+];B[b2];W[swap-pieces])`;

visit("the built-in table is explored, and its address holds the line", "study.html", async (page) => {
  await reads(page, "#status", "Black to move · 12,304 games");
  assert.ok((await marked(page, ".shade")).length > 40);
  await page.selectOption("#size", "11x11");
  await reads(page, "#status", "2,034 games");
  await clickCell(page, "f6");
  await page.click(row("swap-pieces"));
  await reads(page, "#depth", "2 / 2");
  await page.locator(row("swap-pieces")).waitFor({ state: "detached" });
  await page.waitForURL(/#openings\/11\w*,f6:s$/);
  await reads(page, "#status", "games, swapped or not");
  await reads(page, "#notes", "every game with this first stone counts");
  await page.goBack();
  await reads(page, "#depth", "1 / 1");
  await page.goForward();
  await reads(page, "#depth", "2 / 2");
  await page.keyboard.press("ArrowLeft");
  await reads(page, `${row("swap-pieces")} .verdict`, /\d%/);
  await fits(page, "#board", "#tabs");
  await page.setViewportSize({ width: 360, height: 560 });
  await page.locator("#replies tr").last().click();
  await reads(page, "#status", "Black to move");
  assert.ok((await page.locator("#board").boundingBox()).y >= 0);
});

visit("files are explored by player, and lead to their games", "study.html", async (page) => {
  await page.selectOption("#source", "files");
  await page.setInputFiles("#files", [file("club.sgf", CLUB), file("letter.txt", "Dear all")]);
  await reads(page, "#status", "3 games");
  await reads(page, "#skipped", /club.sgf, game 3: Move 2: a1 is occupied.letter.txt: /);
  await reads(page, `${row("a1")} .verdict`, "lost");
  await page.selectOption("#player", "<b>Ann</b>");
  await reads(page, "#weak-lines", "a10 of 2");
  await audit(page, "a player's openings");
  await page.click("#weak-lines button");
  await reads(page, row("b2"), "0 of 2");
  await page.click("#games button");
  await reads(page, "#black-name", "<b>Ann</b>");
  await reads(page, "#depth", "1 / 3");
  await page.goBack();
  await reads(page, "#collection", "3 games from 2 files");
  await page.click("#forget-files");
  await reads(page, "#status", "no games on this board");
});

visit("files add up, and a chosen player never leads to a dead end", "study.html", async (page) => {
  await page.selectOption("#source", "files");
  await page.setInputFiles("#files", file("club.sgf", CLUB));
  await reads(page, "#collection", "3 games from club.sgf");
  await page.setInputFiles("#files", file("letter.txt", "Dear all"));
  await reads(page, "#collection", "3 games from 2 files");
  await page.setInputFiles("#files", [file("copy.sgf", CLUB), file("big.sgf", "(;GM[11]SZ[11];B[a1])")]);
  await reads(page, "#collection", "4 games from 3 files. 1 file had been read already.");
  await page.reload();
  await reads(page, "#status", "3 games");
  assert.deepEqual(await page.locator("#size option").allTextContents(), ["3×3", "11×11"]);

  await page.selectOption("#player", "Cy");
  await reads(page, "#status", "1 game");
  await reads(page, "#reply-table thead", /Scorefor Cy\s*Enginefor Black/);
  assert.equal(await page.textContent("#notes"), "");
  await page.check("[name=player-side][value=black]");
  await page.getByRole("button", { name: "Show 1 game as White" }).click();
  await reads(page, row("a1"), "1 of 1");
  await page.selectOption("#source", "library");
  await page.selectOption("#source", "files");
  await reads(page, "#status", "3 games");
  await page.goto(page.url().replace(/#.*/, "#openings/usual/13,a3"));
  await reads(page, "#status", "3,343 games");
});

visit("a game leads to what is usual, and is found in the library", "", async (page) => {
  await openGame(page, "13x13 a7 m7 g1 g13 d10");
  await page.check("[value=analyse]");
  await page.click("#analyse-panel .usual");
  await reads(page, "#status", /White to move · corner seen [\d,]{5,} times/);
  assert.equal(await page.inputValue("[name=corner]:checked"), "a13");
  await reads(page, "#elsewhere", /\d% of the time, White played somewhere else first/);
  await page.click("#pass");
  await reads(page, "#status", "Black to move");
  await page.keyboard.press("ArrowLeft");
  await page.selectOption("#source", "library");
  await page.check("[name=tab][value=openings]");
  await reads(page, "#status", "White to move · 1 game");
  await page.keyboard.press("ArrowLeft");
  await reads(page, row("d10"), "1 100%");
  await page.click("#games button");
  await reads(page, "#depth", "4 / 5");
});

visit(
  "only the Study page fetches the table, which then works offline",
  "",
  async (page, host) => {
    const isKept = async () => {
      const [name] = await caches.keys();
      return (await (await caches.open(name)).keys()).some(({ url }) => url.endsWith("little-golem.txt"));
    };
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
    assert.equal(await page.evaluate(isKept), false);
    const table = page.waitForResponse(/little-golem/);
    await page.getByRole("link", { name: "Study" }).click();
    assert.ok(gzipSync(await host.read((await table).url().slice(host.address.length))).length < 400_000);
    await reads(page, "#status", "12,304 games");
    while (!(await page.evaluate(isKept))) await page.waitForTimeout(50);
    await host.stop();
    await page.reload();
    await reads(page, "#status", "12,304 games");
  },
  { only: "site", allowed: OFFLINE },
);
