import assert from "node:assert/strict";
import { newGame, visit } from "./visit.js";
import { walkOn } from "./walk.js";

const SEED = Number(process.env.WALK_SEED ?? 1);
const ACTIONS = Number(process.env.WALK_ACTIONS ?? 3000);
const LONGEST_TURN = 80;

visit(
  "a random walk over two tabs, with reloads, loses nothing that was not deleted",
  "",
  async (first, host) => {
    await newGame(first, { opponent: "friend", size: "4", swap: true });
    const tabs = [first, await first.context().newPage()];
    await tabs[1].goto(host.address);
    let [seed, facts] = [SEED, []];
    const random = (below) => (seed = (seed * 16807) % 0x7fffffff) % below;
    const kinds = new Set();

    for (let done = 0; done < ACTIONS;) {
      const tab = tabs[random(2)];
      const way = random(16);
      if (way < 2) await tab.reload();
      else if (way < 7) await tab.goto(host.address + (way < 4 ? "dice.html" : "index.html"));
      // Another tab's writes take a moment to arrive. If the visit has lost anything, they never agree.
      const arrived = async () => String(await tab.evaluate(walkOn, { seed, count: 0 })) === String(facts);
      for (let tries = 0; !(await arrived()); tries++) {
        assert.ok(tries < 100, `something was lost between the tabs, after ${done} actions`);
        await tab.waitForTimeout(100);
      }
      const count = 1 + random(LONGEST_TURN);
      facts = await tab.evaluate(walkOn, { seed: 1 + random(1e9), count });
      done += count;
      for (const fact of facts) kinds.add(fact.match(/^die|\|\w+|\/review/)?.[0]);
    }
    assert.deepEqual([...kinds].sort(), ["/review", "die", "|comment", "|move", "|stone"]);
  },
);
