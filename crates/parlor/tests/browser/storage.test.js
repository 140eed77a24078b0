import assert from "node:assert/strict";
import { chooseSet, exported, imported, openList, savedGames } from "./library.js";
import { clickCell, downloaded, marked, openGame, reads, visit } from "./visit.js";

const ANN = "(;GM[11]SZ[5]PB[Ann];B[c3])";

async function playOn(page, cell, depth) {
  await page.check("[value=play]");
  await clickCell(page, cell);
  await reads(page, "#depth", `${depth} / ${depth}`);
}

visit(
  "a game goes to and fro in export files, and is kept twice once it differs",
  "",
  async (page, host, newVisitor) => {
    await openGame(page, ANN);
    await reads(page, "#black-name", "Ann");
    const first = await exported(page);
    await playOn(page, "a1", 2);
    assert.match(await imported(page, first.slice(0, -9)), /Nothing was changed/);
    assert.match(await imported(page, first.replace('"clock"', '"clack"')), /damaged/);
    assert.match(await imported(page, first), /0 new, and 1 already/);
    assert.deepEqual(await marked(page, ".placed"), ["a1", "c3"]);

    const other = await newVisitor();
    await other.goto(`${host.address}roly-poly.html`);
    assert.match(await imported(other, first), /1 new/);
    await other.goto(host.address);
    await reads(other, "#black-name", "Ann");
    assert.match(await imported(other, await exported(page)), /1 brought up to date/);
    await reads(other, "#depth", "/ 2");

    await playOn(page, "b2", 3);
    await playOn(other, "e5", 3);
    const diverged = await exported(other);
    assert.match(await imported(page, diverged), /1 changed in both places/);
    assert.match(await imported(page, diverged), /0 new, and 1 already/);
    assert.equal((await savedGames(page)).length, 2);
  },
);

visit("two collections of dice merge", "dice.html", async (page, host, newVisitor) => {
  await page.getByLabel("Die 1: name").fill("Mine");
  const other = await newVisitor();
  await other.goto(`${host.address}dice.html`);
  await other.getByLabel("Die 1: name").fill("Theirs");
  assert.match(await imported(page, await exported(other)), /1 new/);
  await reads(page, "#grid-odds", "Mine");
  await chooseSet(page, "Theirs");
  await reads(page, "#grid-odds", "Theirs");
});

visit(
  "a full storage says so, takes no import, and catches up when there is room",
  "",
  async (page, host, newVisitor) => {
    const other = await newVisitor();
    await other.goto(host.address);
    await openGame(other, "3x3 a1");
    await reads(other, "#depth", "1 / 1");

    const browser = await page.context().newCDPSession(page);
    const origin = new URL(host.address).origin;
    await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    await openGame(page, ANN);
    await reads(page, "#unkept", "storage is full");
    assert.match(await downloaded(page, "#rescue"), /PB\[Ann\]/);
    assert.match(await imported(page, await exported(other)), /no room.*Nothing was changed/);
    await browser.send("Storage.overrideQuotaForOrigin", { origin });
    await page.click("#back");
    await page.locator("#unkept").waitFor({ state: "hidden" });
    await page.reload();
    await reads(page, "#black-name", "Ann");
    assert.equal((await savedGames(page)).length, 1);
  },
);

visit(
  "every write that a full storage refuses ends, and with that cause",
  "",
  async (page, host) => {
    const browser = await page.context().newCDPSession(page);
    await browser.send("Storage.overrideQuotaForOrigin", {
      origin: new URL(host.address).origin,
      quotaSize: 1,
    });
    await page.evaluate(async () => {
      const { writeOrFail } = await import("/library/database.js");
      const entries = ["versions", "bodies", "notes"].map((store) => [store, "key", "value"]);
      window.causes = [];
      for (let count = 0; count < 50; count++)
        writeOrFail(entries).catch(({ name }) => window.causes.push(name));
    });
    await page.waitForFunction(() => window.causes.length === 50);
    assert.deepEqual(new Set(await page.evaluate(() => window.causes)), new Set(["QuotaExceededError"]));
  },
  { only: "server" },
);

visit(
  "the browser is asked to keep the work, and its refusal is explained",
  "dice.html",
  async (page, host) => {
    await page.addInitScript(() => {
      navigator.storage.persist = async () => void (window.wasAsked = true);
      navigator.storage.persisted = async () => window.isGranted;
    });
    await page.goto(host.address);
    await openGame(page, ANN);
    await page.waitForFunction(() => window.wasAsked);
    await openList(page);
    await page.click("#keep-safe");
    await reads(page, "#backup-dialog .unsafe", /Safari.*a week.*Export/);
    await page.keyboard.press("Escape");
    await page.evaluate(() => (window.isGranted = true));
    await page.click("#keep-safe");
    await page.locator("#backup-dialog .unsafe").waitFor({ state: "hidden" });
  },
);

visit("a blocked storage says so, and the page works", "roly-poly.html", async (page, host) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const store of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, store, { get });
  });
  await page.goto(host.address);
  await openGame(page, "(;GM[11]SZ[5]PB[Ann];B[c3])");
  await reads(page, "#unkept", "blocks storage");
  await openGame(page, "3x3 a1");
  await page.click("#open");
  await reads(page, "#saves", "Ann");
});

visit("a double click reaches nothing that appears under it", "index.html#5,c3", async (page) => {
  await reads(page, "#status", "White to move");
  const doubleClick = async (selector, appeared) => {
    await page.click(selector);
    await appeared();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  };
  await doubleClick("#swap", () => reads(page, "#depth", "2 / 2"));
  await page.click("#open");
  await doubleClick("#open-form [data-close]", () =>
    page.locator("#open-dialog").waitFor({ state: "hidden" }),
  );
  await page.dblclick("#back");
  await reads(page, "#depth", "0 / 2");
  assert.equal(await page.locator("dialog[open]").count(), 0);
});
