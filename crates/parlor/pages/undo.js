/** @file A page's Undo and Redo: the buttons `#undo` and `#redo`, and their keys. */

import { button, isInField, notify } from "./dom.js";

/** @import { Direction, Work } from "./work.js" */

const WORDS = /** @type {const} */ ([
  ["undo", "Undo"],
  ["redo", "Redo"],
]);

/**
 * @template T
 * @param {Work<T>} work
 * @param {{step?: (direction: Direction) => void, next?: (direction: Direction) => string | undefined}} [own]
 *   For a page that does more than `work.step` and `work.next`.
 */
export function offerUndo(work, own = {}) {
  const { next = (direction) => work.next(direction) } = own;
  const { step = (direction) => announceStep(direction, work.step(direction)) } = own;
  work.onStep = () => {
    for (const [direction, word] of WORDS) {
      const what = next(direction);
      button(direction).ariaDisabled = String(!what);
      button(direction).title = what ? `${word} ${what}` : "";
    }
  };
  work.onStep();
  for (const [direction] of WORDS) button(direction).addEventListener("click", () => step(direction));
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isOurs = key === "z" || (key === "y" && event.ctrlKey);
    // A text field has an undo of its own.
    if (!isOurs || !(event.ctrlKey || event.metaKey) || event.altKey || isInField(event)) return;
    event.preventDefault();
    step(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}

/**
 * @param {Direction} direction
 * @param {string | undefined} what
 */
export function announceStep(direction, what) {
  if (what) notify(`${direction === "undo" ? "Undone" : "Redone"}: ${what}.`);
}
