import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { PARLOR } from "./hosts.js";
import { clickCell, marked, newGame, reads, visit } from "./visit.js";

const moves = (page) => page.locator("#moves .move").allTextContents();

visit("a seed gives the same game as in the terminal, with or without hints", "?seed=12", async (page) => {
  for (const level of ["1", "6", "8"]) {
    await newGame(page, { opponent: level, size: "9", side: "black", swap: true });
    for (const number of [2, 4, 6]) {
      if (number === 4) {
        await page.click("#hint");
        await reads(page, "#advice", "Hint: ");
      }
      const taken = await marked(page, ".placed");
      await clickCell(
        page,
        ["b2", "g7", "c7", "g3", "a1", "i9"].find((cell) => !taken.includes(cell)),
      );
      await reads(page, "#depth", `${number} / ${number}`);
    }
    const played = await moves(page);
    const input = played.filter((_, index) => index % 2 === 0).join("\n");
    const flags = `hex play --size 9 --to-move o --level ${level} --seed 12 --no-save`.split(" ");
    const printed = execFileSync(PARLOR, flags, { input, encoding: "utf8" });
    assert.deepEqual(played, printed.match(/(?<=played )\w+/g), `level ${level}`);
  }
});

visit("the strongest level answers", "", async (page) => {
  await newGame(page, { opponent: "10", size: "7", side: "black" });
  await clickCell(page, "a1");
  await reads(page, "#depth", "2 / 2");
});
