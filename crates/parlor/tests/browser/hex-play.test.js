import assert from "node:assert/strict";
import { clickCell, marked, newGame, reads, visit } from "./visit.js";

visit("a whole game against the engine, with a hint and an undo", "", async (page) => {
  await newGame(page, { opponent: "7", size: "5", side: "white" });
  await reads(page, "#depth", "1 / 1");
  await page.click("#hint");
  await reads(page, "#advice", /Hint: try [a-e][1-5]/);
  await clickCell(page, (await marked(page, ".hint-layer .pick"))[0] ?? "");
  await reads(page, "#depth", "3 / 3");
  await page.click("#undo");
  await reads(page, "#depth", "1 / 1");

  for (let stones = 1; !(await page.textContent("#status"))?.includes("wins"); stones += 2) {
    const taken = await marked(page, ".placed");
    assert.equal(taken.length, stones);
    const cells = await page
      .locator("#board .cell")
      .evaluateAll((all) => all.map((cell) => cell.dataset.cell));
    await clickCell(page, cells.find((cell) => !taken.includes(cell)) ?? "");
    await page
      .locator("#depth", { hasText: `/ ${stones + 2}` })
      .or(page.locator("#status", { hasText: "wins" }))
      .first()
      .waitFor();
  }
  await reads(page, "#status", "wins by connection");
  assert.equal(await page.locator("#board .chain").count(), 1);
  await page.click("#new");
  assert.equal(await page.locator("#size option", { hasText: "This position" }).count(), 0);
  await page.keyboard.press("Escape");
  await page.click("#review-now");
  await reads(page, "#summary", "Blunders");
});

visit("two friends swap, undo the swap, and finish by keyboard alone", "", async (page) => {
  await newGame(page, { opponent: "friend", size: "2", swap: true });
  await clickCell(page, "b1");
  await page.click("#swap");
  await reads(page, "#depth", "2 / 2");
  assert.deepEqual(await marked(page, ".placed:has(.white)"), ["a2"]);
  await page.keyboard.press("u");
  await reads(page, "#depth", "1 / 1");
  assert.deepEqual(await marked(page, ".placed:has(.black)"), ["b1"]);

  for (const key of ["b", "ArrowLeft", "ArrowUp", "Enter", "ArrowDown", "Enter"])
    await page.keyboard.press(key);
  await reads(page, "#status", "Black wins by connection");
  assert.deepEqual(await marked(page, ".placed"), ["a1", "a2", "b1"]);
});

visit("analysis leaves a game against the engine as it was", "", async (page) => {
  await reads(page, "#status", "Your move");
  await page.check("[value=analyse]");
  await clickCell(page, "f6");
  await clickCell(page, "g6");
  await reads(page, "#depth", "2 / 2");
  await page.check("[value=play]");
  await reads(page, "#depth", "0 / 0");
});

visit(
  "neither a reload, a new game nor a restart of the server loses a game",
  "",
  async (page, server) => {
    await newGame(page, { opponent: "friend", size: "7" });
    await clickCell(page, "d4");
    await reads(page, "#depth", "1 / 1");
    await server.stop();
    await reads(page, "#lost", "Parlor has stopped");
    await server.start();
    await page.locator("#lost").waitFor({ state: "hidden" });
    await clickCell(page, "c5");
    await reads(page, "#depth", "2 / 2");
    await page.reload();
    await newGame(page, { opponent: "friend", size: "5" });
    await page.click("#open");
    await page.click("#saves .entry");
    await reads(page, "#depth", "2 / 2");
    assert.deepEqual(await marked(page, ".placed"), ["c5", "d4"]);
  },
  { allowed: /WebSocket connection .* failed|net::ERR_/, only: "server" },
);

visit(
  "a request that fails says so, and the game goes on when Parlor is back",
  "",
  async (page) => {
    await newGame(page, { opponent: "1", size: "5", side: "black" });
    await page.route("**/api/hex/think", (route) => route.abort());
    await page.click("#hint");
    await reads(page, "#advice", "No hint. Parlor is not answering");
    await page.check("[value=analyse]");
    await reads(page, "#finding", "not answering");
    await page.check("[value=play]");
    await clickCell(page, "c3");
    await reads(page, "#status", "Waiting for Parlor");
    await page.unroute("**/api/hex/think");
    await reads(page, "#depth", "2 / 2");
  },
  { allowed: /ERR_FAILED/, only: "server" },
);
