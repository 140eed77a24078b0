import assert from "node:assert/strict";
import { isFirefox } from "./browser.js";
import { SCREENS, fits } from "./screens.js";
import { marked, openGame, reads, review, visit } from "./visit.js";

const byTouch = { ...SCREENS[0], hasTouch: true, skip: isFirefox && "Firefox's driver has no touch" };

visit("on a phone, the board and what one needs next are in view", "index.html#13,g7", async (page, host) => {
  await reads(page, "#status", "White to move");
  await fits(page, "#board", "#status", "#undo", "#swap", "#hint");
  await page.click("#help");
  assert.equal(await page.locator("#help-dialog").evaluate((dialog) => dialog.scrollTop), 0);
  await fits(page, "#help-dialog [data-close]");
  await page.keyboard.press("Escape");
  await openGame(page, "4x4 a1 b3 c2 b2");
  await review(page);
  await page.click("#next-error");
  await reads(page, "#verdict", /1\. a1.*blunder/);
  await fits(page, "#board", "#status", "#graph", "#forward", "#verdict");

  await page.evaluate(() => localStorage.setItem("parlor.roly-poly.score.both", "[28,30]"));
  await page.goto(`${host.address}roly-poly.html`);
  await page.check("[name=sides][value=both]");
  await fits(page, "#display", "#seconds", "#round", ".pad.prey", ".pad.predator", "#start");
  const [left, right] = await Promise.all(
    ["#predator-score", "#prey-score"].map((id) => page.locator(id).boundingBox()),
  );
  assert.ok(right.x - left.x - left.width >= 20);

  await page.goto(`${host.address}dice.html`);
  await page.locator("#flips td").first().waitFor();
  await fits(page);
});

visit(
  "on small cells a finger only aims, until the move is confirmed",
  "index.html#19",
  async (page) => {
    await reads(page, "#status", "Black to move");
    await page.check("[value=play]");
    await page.tap("[data-cell=k10]");
    await page.tap("[data-cell=j10]");
    await reads(page, "#confirm", "Play j10");
    assert.deepEqual(await marked(page, ".placed"), []);
    await page.tap("#confirm");
    await reads(page, "#depth", "1 / 1");
    assert.deepEqual(await marked(page, ".placed"), ["j10"]);
  },
  byTouch,
);

visit(
  "the arrows follow the screen on an upright board",
  "index.html#7",
  async (page) => {
    await reads(page, "#status", "Black to move");
    await page.keyboard.press("b");
    const centre = () => page.locator("#board .cursor").boundingBox();
    for (const [key, right, down] of [
      ["Right", 1, 0],
      ["Down", 0, 1],
      ["Left", -1, 0],
      ["Up", 0, -1],
    ]) {
      const from = await centre();
      for (const name of [key, key]) await page.keyboard.press(`Arrow${name}`);
      const to = await centre();
      const way = [to.x - from.x, to.y - from.y].map((distance) => Math.sign(Math.round(distance)) + 0);
      assert.deepEqual(way, [right, down], key);
    }
  },
  { width: 390, height: 844 },
);

visit(
  "a thumb slides from one Roly Poly key to the next",
  "roly-poly.html",
  async (page) => {
    const touches = await page.context().newCDPSession(page);
    for (const [type, key] of [
      ["touchStart", "left"],
      ["touchMove", "up"],
      ["touchMove", "right"],
    ]) {
      const { x, y } = await page.locator(`.pad .${key}`).boundingBox();
      await touches.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + 20, y: y + 20 }] });
      await page.locator(`.pad .${key}.held`).waitFor();
      assert.equal(await page.locator(".held").count(), 1);
    }
    await touches.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.locator(".held").waitFor({ state: "detached" });
  },
  byTouch,
);
