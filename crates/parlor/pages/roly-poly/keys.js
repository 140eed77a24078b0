/** @file Steering by the keyboard and by the keys on the screen. */

import { html } from "../dom.js";

export const ROLES = ["predator", "prey"];
const DIRECTIONS = ["up", "down", "left", "right"];
/** By role and direction. These name places on the keyboard, whatever its layout. */
export const CODES = [
  ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"],
  ["KeyW", "KeyS", "KeyA", "KeyD"],
];
const ARROWS = "↑↓←→";
/** Letters would mean nothing to a thumb. */
const CAPS = [ARROWS, matchMedia("(any-pointer: fine)").matches ? "WSAD" : ARROWS];
/** A press is one step until it has lasted this long. The prey would otherwise take two in an ordinary tap. */
const HOLD_MS = 220;

/** @type {Map<string, number>} The keys that are down, with the timer that makes each a held one. */
const pressed = new Map();
/** @type {(owner: number, direction: number, down: boolean) => void} */
let tell = () => {};

/** @param {typeof tell} listener */
export function onSteer(listener) {
  tell = listener;
}

/**
 * @param {string} code
 * @param {boolean} down
 */
export function steer(code, down) {
  if (pressed.has(code) === down) return;
  document.querySelector(`[data-code="${code}"]`)?.classList.toggle("held", down);
  const owner = CODES.findIndex((codes) => codes.includes(code));
  const send = (/** @type {boolean} */ isDown) => tell(owner, CODES[owner].indexOf(code), isDown);
  clearTimeout(pressed.get(code));
  if (down) {
    send(true);
    pressed.set(code, window.setTimeout(send, HOLD_MS, true));
  } else {
    pressed.delete(code);
  }
  send(false);
}

export const releaseAll = () => pressed.forEach((_, code) => steer(code, false));

/**
 * A role's keys on the screen. A finger presses the key that it is over, so it can slide to the next.
 * @param {number} role
 */
export function pad(role) {
  /** @type {Map<number, string | undefined>} The key under each pointer that is down. */
  const fingers = new Map();
  const keys = CODES[role].map((code, direction) => {
    const name = DIRECTIONS[direction];
    const attributes = {
      class: name,
      "data-code": code,
      "aria-label": `${ROLES[role]} ${name}`,
      tabindex: -1,
    };
    return html("button", attributes, CAPS[role][direction]);
  });
  const element = html(
    "div",
    { class: `pad ${ROLES[role]}` },
    ...keys,
    html("span", { class: "faint" }, `The ${ROLES[role]}`),
  );
  const showFingers = () => CODES[role].forEach((code) => steer(code, [...fingers.values()].includes(code)));

  /** @param {PointerEvent} event */
  function follow({ pointerId, clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    // Between two keys, the last one stays down.
    const code = keys.find((key) => key === under)?.dataset.code;
    fingers.set(pointerId, code ?? (under === element ? fingers.get(pointerId) : undefined));
    showFingers();
  }

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    follow(event);
  });
  element.addEventListener("pointermove", (event) => fingers.has(event.pointerId) && follow(event));
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"]))
    element.addEventListener(end, ({ pointerId }) => fingers.delete(pointerId) && showFingers());
  // The keyboard stays where it was, so that Space still pauses.
  for (const usual of ["contextmenu", "mousedown"])
    element.addEventListener(usual, (event) => event.preventDefault());
  return element;
}
