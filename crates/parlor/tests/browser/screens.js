/** @file Checks of what is on the screen: that all can use it, and that it fits a phone. */

import assert from "node:assert/strict";
import axe from "axe-core";

export const SCREENS = [
  { width: 390, height: 664 },
  { width: 360, height: 560 },
  { width: 740, height: 340 },
];

/** Checks what is on the screen, in both themes. */
export async function audit(page, screen) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    const serious = [];
    for (const theme of ["light", "dark"]) {
      document.documentElement.dataset.theme = theme;
      const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
      for (const { id, impact, nodes } of violations)
        if (["serious", "critical"].includes(impact))
          serious.push(`${theme}, ${id}: ${nodes.map(({ target }) => target)}`);
    }
    return serious;
  });
  assert.deepEqual(found, [], screen);
}

/** Checks at each size that nothing has to be scrolled to, and that no two parts overlap. */
export async function fits(page, ...selectors) {
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    const hidden = await page.evaluate((selectors) => {
      for (const scrolled of [window, ...document.querySelectorAll(".side")]) scrolled.scrollTo(0, 0);
      const isInView = (element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const edges = [top + 2, bottom - 2].map((y) => document.elementFromPoint((left + right) / 2, y));
        return left >= 0 && right <= innerWidth && edges.every((found) => element.contains(found));
      };
      const isWide = document.documentElement.scrollWidth > innerWidth;
      return [
        ...selectors.filter((each) => !isInView(document.querySelector(each))),
        ...(isWide ? ["the width"] : []),
      ];
    }, selectors);
    assert.deepEqual(hidden, [], JSON.stringify(screen));
  }
}
