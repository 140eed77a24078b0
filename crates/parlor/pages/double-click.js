/** @file The second half of a double click reaches only what the first half reached, never what has appeared since. */

/** Not every browser counts taps, so two that are this close make a double one. */
const TAP_MS = 350;
const TAP_PIXELS = 16;

/** @type {{control: Element, text: string | null, event: MouseEvent} | null} */
let first = null;
let isTouch = false;

/** @param {Element} target */
const controlOf = (target) => target.closest("label") ?? target.closest("button, a, #board") ?? target;

/** @param {MouseEvent} event */
function fallsThrough(event) {
  if (!first || !(event.target instanceof Element)) return false;
  const { timeStamp, clientX, clientY } = first.event;
  const isNear = Math.hypot(event.clientX - clientX, event.clientY - clientY) < TAP_PIXELS;
  const isSecond = event.detail > 1 || (isTouch && isNear && event.timeStamp - timeStamp < TAP_MS);
  const control = controlOf(event.target);
  // A button with new words, such as Solve that has become Stop, is another button.
  const hasChanged = control instanceof HTMLButtonElement && control.textContent !== first.text;
  return isSecond && (control !== first.control || hasChanged);
}

/** @param {MouseEvent} event */
function guard(event) {
  // Keys and scripts click with no count.
  if (event.detail === 0) return;
  if (fallsThrough(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click" && event.target instanceof Element) {
    const control = controlOf(event.target);
    first = { control, text: control.textContent, event };
  }
}

window.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType !== "mouse"), true);
window.addEventListener("mousedown", guard, true);
window.addEventListener("click", guard, true);
