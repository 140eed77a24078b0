import assert from "node:assert/strict";
import { clickCell, marked, reads, visit } from "./visit.js";

async function copied(page) {
  await page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await page.getByRole("button", { name: "Copy link" }).click();
  return page.evaluate(() => window.copied);
}

async function savedGames(page) {
  await page.click("#open");
  await page.locator("#saves[aria-busy=false]").waitFor({ state: "attached" });
  const titles = await page.locator("#saves .entry:not([aria-current])").allTextContents();
  await page.keyboard.press("Escape");
  return titles;
}

visit("the address holds the game and the move shown", "index.html#9,c3g7e5", async (page) => {
  await reads(page, "#depth", "3 / 3");
  assert.deepEqual(await marked(page, ".placed"), ["c3", "e5", "g7"]);
  await page.click("#back");
  await page.waitForFunction(() => location.hash === "#9,c3g7,e5");
  await page.reload();
  await reads(page, "#depth", "2 / 3");
  assert.deepEqual(await savedGames(page), []);
});

visit("a link leaves the visitor's own game as it was", "index.html#5", async (page, host) => {
  await reads(page, "#status", "Black to move");
  await page.click("#new");
  await page.selectOption("#opponent", "friend");
  await page.click("#new-form .primary");
  await page.locator("#new-dialog").waitFor({ state: "hidden" });
  await clickCell(page, "f6");
  await reads(page, "#depth", "1 / 1");

  await page.goto(`${host.address}index.html#11,f6a1a2`);
  await reads(page, "#depth", "3 / 3");
  assert.equal((await savedGames(page)).length, 1);
  await page.evaluate(() => history.back());
  await reads(page, "#depth", "1 / 1");

  await page.goto(`${host.address}index.html#5,a1a1`);
  await reads(page, "#notice", /link could not be opened.*a1 is occupied/);
  assert.deepEqual(await marked(page, ".placed"), ["f6"]);
});

visit("two people play by sending links to and fro", "index.html#2", async (ann, host, newVisitor) => {
  const bob = await newVisitor();
  let link = ann.url();
  for (const [number, cell] of ["a1", "b1", "b2", "a2"].entries()) {
    const page = number % 2 ? bob : ann;
    await page.goto(link);
    await reads(page, "#depth", `${number} / ${number}`);
    await clickCell(page, cell);
    await reads(page, "#depth", `${number + 1} / ${number + 1}`);
    link = await copied(page);
  }
  assert.equal(link, `${host.address}index.html#2,a1b1b2a2`);
  await ann.goto(link);
  await reads(ann, "#status", "White wins");
  assert.deepEqual(await savedGames(ann), []);
});

visit(
  "dice have a link, which leaves the visitor's own dice",
  "dice.html",
  async (teacher, host, newVisitor) => {
    await teacher.getByLabel("Die 1: name").fill("Nine & #ten");
    await teacher.getByLabel("Die 1: faces").fill("9 10");
    await teacher.selectOption("#each", "2");
    const pupil = await newVisitor();
    await pupil.goto(`${host.address}dice.html`);
    await pupil.getByLabel("Die 1: name").fill("Mine");

    await pupil.goto(await copied(teacher));
    await reads(pupil, "#grid-odds", "Nine & #ten wins 100%");
    assert.equal(await pupil.inputValue("#each"), "2");
    await pupil.getByRole("link", { name: "Dice" }).click();
    await reads(pupil, "#grid-odds", "Mine");

    await pupil.goto(await copied(teacher));
    await reads(pupil, "#grid-odds", "Nine & #ten");
    await pupil.getByLabel("Die 2: name").fill("Changed");
    await pupil.selectOption("#set", "own-0");
    await reads(pupil, "#grid-odds", "Mine");
  },
);

visit("a reload that overtakes a change of address shows the visitor's own work", "dice", async (page) => {
  await page.getByLabel("Die 1: name").fill("Mine");
  await page.evaluate(() => {
    const write = (fragment) => history.replaceState(history.state, "", fragment);
    window.addEventListener("beforeunload", () => write("#1&Later=1&B=2"));
    // The page's own delayed change comes first.
    return new Promise((resolve) => setTimeout(() => resolve(write("#1&Earlier=1&B=2")), 400));
  });
  await page.reload();
  assert.equal(await page.getByLabel("Die 1: name").inputValue(), "Mine");
});
