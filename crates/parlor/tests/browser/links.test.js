import assert from "node:assert/strict";
import { chooseSet, copied, savedGames } from "./library.js";
import { clickCell, marked, newGame, openGame, reads, visit } from "./visit.js";

visit("the address holds the game and the move shown", "index.html#9,c3g7e5", async (page) => {
  await reads(page, "#depth", "3 / 3");
  assert.deepEqual(await marked(page, ".placed"), ["c3", "e5", "g7"]);
  await page.click("#back");
  await page.waitForFunction(() => /^#9g[a-z]{12}s,c3g7,e5$/.test(location.hash));
  await page.reload();
  await reads(page, "#depth", "2 / 3");
  assert.equal((await savedGames(page)).length, 1);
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
  assert.equal((await savedGames(page)).length, 2);
  await page.evaluate(() => history.back());
  await reads(page, "#depth", "1 / 1");

  await page.goto(`${host.address}index.html#5,a1a1`);
  await reads(page, "#notice", /link could not be opened.*a1 is occupied/);
  assert.deepEqual(await marked(page, ".placed"), ["f6"]);
});

async function move(page, cell, depth) {
  await clickCell(page, cell);
  await reads(page, "#depth", `${depth} / ${depth}`);
  return copied(page);
}

async function follow(page, link, depth) {
  await page.goto(link);
  await reads(page, "#depth", `${depth} / ${depth}`);
}

visit(
  "two people play by sending links to and fro, and each has one game",
  "",
  async (ann, _, newVisitor) => {
    const bob = await newVisitor();
    await newGame(ann, { opponent: "friend", size: "2", swap: false });
    await follow(bob, await move(ann, "a1", 1), 1);
    assert.equal(await bob.isVisible("#swap"), false);
    await follow(ann, await move(bob, "b1", 2), 2);
    await openGame(bob, await move(ann, "b2", 3));
    await reads(bob, "#depth", "3 / 3");
    await follow(ann, await move(bob, "a2", 4), 4);
    await reads(ann, "#status", "White wins");
    for (const page of [ann, bob]) assert.equal((await savedGames(page)).length, 1);
  },
);

visit("two friends' games with one opening stay apart", "", async (ann, _, newVisitor) => {
  const [bob, cy] = [await newVisitor(), await newVisitor()];
  for (const friend of [bob, cy]) {
    await friend.goto(ann.url());
    await newGame(friend, { opponent: "friend", size: "5" });
    await follow(ann, await move(friend, "c3", 1), 1);
    await follow(friend, await move(ann, "b4", 2), 2);
  }
  await ann.check("[value=analyse]");
  await ann.getByLabel("Comment").fill("Against Cy");
  await follow(ann, await move(bob, "a1", 3), 3);
  await follow(ann, await move(cy, "e5", 3), 3);
  await ann.locator(".placed[data-at=e5]").waitFor();
  await ann.click("#back");
  await reads(ann, "#depth", "2 / 3");
  assert.equal(await ann.inputValue("#comment"), "Against Cy");
  assert.equal((await savedGames(ann)).length, 2);
});

visit("a friend's link is never one's own game against the computer", "", async (page, host) => {
  await newGame(page, { opponent: "1", size: "5", side: "white", swap: true });
  await reads(page, "#depth", "1 / 1");
  const [opening] = await marked(page, ".placed");
  // With the board set aside, the computer does not answer the swap.
  await page.evaluate(() => {
    document.querySelector("#swap").click();
    new MutationObserver(() => document.querySelector("[value=analyse]").click()).observe(
      document.querySelector("#depth"),
      { childList: true },
    );
  });
  await reads(page, "#depth", "2 / 2");
  await page.goto(`${host.address}dice.html`);
  await follow(page, `${host.address}index.html#5,${opening}:s`, 2);
  assert.deepEqual(await page.locator(".player bdi").allTextContents(), ["Black", "White"]);
  assert.equal((await savedGames(page)).length, 2);
});

visit("a link that contradicts its game asks", "", async (ann, _, newVisitor) => {
  const bob = await newVisitor();
  await newGame(ann, { opponent: "friend", size: "5" });
  await follow(bob, await move(ann, "c3", 1), 1);
  await move(ann, "a1", 2);
  await ann.goto(await move(bob, "e5", 2));
  await reads(ann, "#ask-question", "move 2 of the link is e5, where your game has a1");
  await ann.getByRole("button", { name: "Follow the link" }).click();
  await ann.locator(".placed[data-at=e5]").waitFor();
  assert.equal((await savedGames(ann)).length, 1);
  await ann.click("#undo");
  await ann.locator(".placed[data-at=a1]").waitFor();
  // The address follows a moment later, and until then it is still the link.
  await ann.waitForURL(await copied(ann));
  await ann.goto(await copied(bob));
  await ann.getByRole("button", { name: "Keep both games" }).click();
  await ann.locator(".placed[data-at=e5]").waitFor();
  assert.equal((await savedGames(ann)).length, 2);
});

visit("a bookmark of the first page opens a game against the computer", "", async (page, _, newVisitor) => {
  await reads(page, "#status", "Your move");
  const later = await newVisitor();
  await later.goto(await copied(page));
  await reads(later, "#status", /./);
  assert.equal(await later.textContent("#status"), "Your move");
});

visit("Copy link says what the link leaves out", "", async (page) => {
  await openGame(page, "(;GM[11]SZ[5];W[b4]C[Mine])");
  await reads(page, "#depth", "1 / 1");
  await copied(page);
  await reads(page, "#notice", /leaves out comments.*mirrored/);
});

visit(
  "a link outlasts a reload while it is loading, and after it has failed to",
  "index.html#3,a1",
  async (page, host) => {
    await reads(page, "#depth", "1 / 1");
    for (const [link, depth, hinder] of [
      ["5,a1b2", 2, () => {}],
      ["5,a1b2c3", 3, (route) => route.abort()],
    ]) {
      await page.route("**/api/hex/open/*", hinder, { times: 1 });
      await Promise.all([
        page.waitForRequest("**/api/hex/open/*"),
        page.goto(`${host.address}index.html#${link}`),
      ]);
      if (depth === 3) await reads(page, "#notice", "could not be opened");
      await page.reload();
      await reads(page, "#depth", `${depth} / ${depth}`);
    }
  },
  { only: "server", allowed: /ERR_FAILED/ },
);

visit("Undo on the dice of a link leaves one's own alone", "dice.html", async (page, host) => {
  await page.getByLabel("Die 1: name").fill("Mine");
  await page.goto(`${host.address}dice.html#1&Linked=1+6&B=3`);
  await reads(page, "#grid-odds", "Linked");
  await page.click("#undo", { force: true });
  await page.getByRole("link", { name: "Dice" }).click();
  await reads(page, "#grid-odds", "Mine");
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
    await chooseSet(pupil, "Mine");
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
