/** @file Files to take away: the charts, the nets and the throws of a game. */

import { download } from "../dom.js";
import { report } from "../refusal.js";
import { ask } from "../requests.js";

/**
 * Has each button under `parent` save the file that it names.
 * @param {Element} parent
 * @param {() => object} question
 */
export function offerFiles(parent, question) {
  for (const control of parent.querySelectorAll("button")) {
    const { file } = control.dataset;
    control.addEventListener("click", () =>
      ask("dice/export", { ...question(), file }).then(({ text }) => download(`dice-${file}`, text), report),
    );
  }
}
