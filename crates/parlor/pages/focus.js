/** @file A control that is hidden, such as Swap once it is used, hands the keyboard to the part that held it. */

/** @type {Element | null} */
let focused = null;

document.addEventListener("focusin", () => (focused = document.activeElement));
new MutationObserver(() => {
  const isLeft = [focused, document.body].includes(document.activeElement);
  if (!isLeft || !focused?.closest("[hidden]")) return;
  const heir = focused.closest("[tabindex]:not([hidden], [hidden] *)");
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}).observe(document.body, { subtree: true, attributeFilter: ["hidden"] });
