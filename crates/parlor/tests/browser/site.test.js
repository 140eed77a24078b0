/** @file What only the static site does. */

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { isFirefox } from "./browser.js";
import { compressedBytes, inEngine } from "./figures.js";
import { PARLOR } from "./hosts.js";
import { OFFLINE, clickCell, marked, newGame, reads, visit } from "./visit.js";

const only = "site";
const isKept = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

visit(
  "the engine's signature is that of the native program",
  "",
  async (page) => {
    const [signature, { stdout }] = await Promise.all([
      inEngine(page, "bench_signature"),
      promisify(execFile)(PARLOR, ["hex", "bench", "--threads", "1"]),
    ]);
    assert.equal((signature >>> 0).toString(16).padStart(8, "0"), /signature (\w+)/.exec(stdout)[1]);
  },
  { only },
);

visit(
  "the site is small, keeps its policy, and can be installed",
  "",
  async (page) => {
    assert.ok((await compressedBytes(process.env.SITE)) < 4e6);
    await isKept(page);
    await assert.rejects(
      page.evaluate(() => (document.body.innerHTML = "<b>")),
      /TrustedHTML/,
    );
    const tools = await page.context().newCDPSession(page);
    const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );
    assert.deepEqual((await tools.send("Page.getAppManifest")).errors, []);
  },
  { only, allowed: /TrustedHTML/, skip: isFirefox && "needs Chromium's tools" },
);

visit(
  "after one visit all three games work offline",
  "index.html#5,c3",
  async (page, host) => {
    await isKept(page);
    await host.stop();
    await page.goto(`${host.address}dice.html`);
    await reads(page, "#diagram", "25/36");
    await page.getByRole("link", { name: "Roly Poly" }).click();
    await page.click("#start");
    await reads(page, "#round", "Round 1");
    await page.goto(host.address);
    await reads(page, "#depth", "1 / 1");
    await page.check("[value=analyse]");
    await reads(page, "#finding", "Proved: Black wins");
  },
  { only, allowed: OFFLINE },
);

visit(
  "a new version is taken up, and neither an open tab nor a game is lost",
  "index.html#5,c3",
  async (page, host) => {
    await isKept(page);
    const read = host.read;
    const [old] = /parlor-\w{12}/.exec(await read("index.html"));
    host.read = async (file) => {
      assert.ok(!file.startsWith(old));
      const content = await read(file.replace("parlor-new", old));
      return file.includes("/") || file.endsWith(".png")
        ? content
        : String(content).replaceAll(old, "parlor-new");
    };
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await reads(page, "#notice", "A new version of Parlor is ready");
    await clickCell(page, "a1");
    await page.check("[value=analyse]");
    await reads(page, "#finding", "Proved: Black wins");

    await host.stop();
    await page.reload();
    await reads(page, "#depth", "2 / 2");
    assert.deepEqual(await marked(page, ".placed"), ["a1", "c3"]);
    assert.match(await page.getAttribute("[rel=icon]", "href"), /^parlor-new/);
  },
  { only, allowed: OFFLINE },
);

visit(
  "long work leaves the page alive, and every worker stops when asked",
  "",
  async (page, host) => {
    await page.addInitScript(() => {
      const busy = (window.busy = new Set());
      window.Worker = class extends Worker {
        constructor(...terms) {
          super(...terms);
          // It must hear this before the page does, which may send the next request at once.
          this.addEventListener("message", ({ data }) => data.kind === "done" && busy.delete(this));
        }
        postMessage(message) {
          if (message.kind === "request") busy.add(this);
          super.postMessage(message);
        }
        terminate() {
          busy.delete(this);
          super.terminate();
        }
      };
    });
    const stops = async (button) => {
      await page.waitForFunction(() => window.busy.size > 0);
      await page.click(button);
      await page.waitForFunction(() => window.busy.size === 0);
    };
    await page.goto(`${host.address}index.html#13,a2g7h6e8f9j5d4k10,c10`);
    await page.click("#solve");
    await reads(page, "#finding", "Not proved yet");
    await stops("#solve");

    await page.check("[value=review]");
    await page.click("#review-start");
    await reads(page, "#summary", "Blunders");
    await stops("#review-stop");
    await reads(page, "#review-intro", "cut short");

    await newGame(page, { opponent: "10", size: "19", side: "black" });
    await clickCell(page, "j10");
    await reads(page, "#status", "thinking");
    await stops("#undo");
    await reads(page, "#depth", "0 / 0");
  },
  { only },
);

visit(
  "a browser that lacks something is told what",
  "roly-poly.html",
  async (page) => {
    await page.addInitScript(() => (WebAssembly.validate = () => false));
    assert.equal(await page.locator(".banner:visible").count(), 0);
    await page.reload();
    await reads(page, ".banner", "This browser lacks WebAssembly SIMD.");
  },
  { only },
);
