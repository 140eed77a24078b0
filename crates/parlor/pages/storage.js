/** @file What the browser keeps between visits. A browser may refuse, and the pages still work. */

const PREFIX = "parlor.";

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @param {"localStorage" | "sessionStorage"} store The second is private to this tab.
 * @returns {T}
 */
export function recall(key, fallback, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value `null` forgets the key.
 * @param {"localStorage" | "sessionStorage"} store
 * @returns {boolean} Whether it was kept.
 */
export function keep(key, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(PREFIX + key);
    else window[store].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} start
 * @returns {string[]}
 */
export function keysStarting(start) {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX + start) ? [key.slice(PREFIX.length)] : [],
    );
  } catch {
    return [];
  }
}
