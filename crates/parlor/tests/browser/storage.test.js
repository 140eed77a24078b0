import assert from "node:assert/strict";
import { clickCell, downloaded, marked, openGame, reads, visit } from "./visit.js";

async function importFile(page, text) {
  await page.setInputFiles("#backup-file", {
    name: "a.json",
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });
}

visit(
  "an export opens in another browser, and an import never replaces a game",
  "",
  async (page, host, newVisitor) => {
    await openGame(page, "(;GM[11]SZ[5]PB[Ann];B[c3])");
    await page.click("#backup");
    const file = await downloaded(page, "#export");
    await page.keyboard.press("Escape");
    await page.check("[value=play]");
    await clickCell(page, "a1");
    await reads(page, "#depth", "2 / 2");
    await page.click("#backup");
    await importFile(page, file.slice(0, -9));
    await reads(page, "#backup-result", "Nothing was changed");
    await importFile(page, file);
    await reads(page, "#backup-result", "1 new, and 0 already");
    await importFile(page, file);
    await reads(page, "#backup-result", "0 new, and 1 already");
    assert.deepEqual(await marked(page, ".placed"), ["a1", "c3"]);

    const other = await newVisitor();
    await other.goto(`${host.address}roly-poly.html`);
    await other.click("#backup");
    await importFile(other, file);
    await reads(other, "#backup-result", "1 new");
    await other.goto(host.address);
    await reads(other, "#black-name", "Ann");
  },
);

visit("a full storage says so, and catches up when there is room", "", async (page) => {
  await reads(page, "#status", "Your move");
  await page.evaluate(() => {
    for (let size = 1 << 23, filler = ""; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // The next is half as long.
      }
    }
  });
  await openGame(page, "(;GM[11]SZ[5]PB[Ann];B[c3])");
  await reads(page, "#unkept", "storage is full");
  assert.match(await downloaded(page, "#rescue"), /PB\[Ann\]/);
  await page.evaluate(() => localStorage.removeItem("filler"));
  await page.click("#back");
  await page.locator("#unkept").waitFor({ state: "hidden" });
  await page.reload();
  await reads(page, "#black-name", "Ann");
});

visit("a blocked storage says so, and the page works", "roly-poly.html", async (page, host) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const store of ["localStorage", "sessionStorage"]) Object.defineProperty(window, store, { get });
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
