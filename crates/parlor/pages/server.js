/** @file Talking to `parlor web`. Hanging up on a question stops the server's work on it. */

import { notify, sentence } from "./dom.js";

const RETRY_MS = 1000;
const TOO_LARGE = 413;

/** The server's reason for not answering, in words for the player. */
export class Refusal extends Error {}

/** @type {(() => void)[]} */
const returnListeners = [];

/**
 * @param {string} path
 * @param {Blob | object} question
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<string>}
 */
async function* lines(path, question, signal) {
  const content =
    question instanceof Blob
      ? { body: question }
      : { body: JSON.stringify(question), headers: { "content-type": "application/json" } };
  let response;
  try {
    response = await fetch(`/api/${path}`, { method: "POST", signal, ...content });
    const reader = response.ok ? response.body?.pipeThrough(new TextDecoderStream()).getReader() : undefined;
    let rest = "";
    for (let chunk; (chunk = await reader?.read()) && !chunk.done;) {
      const whole = (rest + chunk.value).split("\n");
      rest = whole.pop() ?? "";
      yield* whole;
    }
  } catch (cause) {
    throw new Refusal("Parlor is not answering.", { cause });
  }
  if (response.status === TOO_LARGE) throw new Refusal("That is too large for the page.");
  if (!response.ok) throw new Refusal(`Parlor refused the request (${response.status}). Reload the page.`);
}

/**
 * Asks a question and returns its last answer.
 * @template T
 * @param {string} path
 * @param {Blob | object} question
 * @param {{signal?: AbortSignal, hear?: (answer: T) => void}} [options] `hear` gets every answer.
 * @returns {Promise<T>}
 */
export async function ask(path, question, { signal, hear } = {}) {
  let last;
  for await (const line of lines(path, question, signal)) {
    signal?.throwIfAborted();
    const { answer, error } = JSON.parse(line);
    if (error) throw new Refusal(sentence(error));
    hear?.(answer);
    last = answer;
  }
  if (last === undefined) throw new Refusal("Parlor gave no answer.");
  return last;
}

/**
 * Tells the player of a refusal. Any other error is a fault in the page, and goes on to the console.
 * @param {unknown} error
 * @param {(reason: string) => void} [tell]
 */
export function report(error, tell = notify) {
  if (error instanceof Refusal) tell(error.message);
  else reportError(error);
}

/** One question at a time: a new one cancels the one before. */
export class Errand {
  /** @type {AbortController | null} */
  #current = null;

  get isRunning() {
    return this.#current !== null;
  }

  /**
   * @template T
   * @param {string} path
   * @param {object} question
   * @param {(answer: T) => void} hear
   * @param {(reason: string) => void} [tell]
   * @returns {Promise<void>} Settles when the question has ended, however it did.
   */
  async run(path, question, hear, tell) {
    this.cancel();
    const { signal } = (this.#current = new AbortController());
    try {
      await ask(path, question, { signal, hear });
    } catch (error) {
      if (!signal.aborted) report(error, tell);
    }
    if (!signal.aborted) this.#current = null;
  }

  cancel() {
    this.#current?.abort();
    this.#current = null;
  }
}

/** @param {string} path */
export function connect(path) {
  return new WebSocket(`ws://${location.host}/api/${path}`);
}

/**
 * Calls `listener` whenever a lost server is back.
 * @param {() => void} listener
 */
export function onReturn(listener) {
  returnListeners.push(listener);
}

/**
 * Shows `banner` for as long as the server is away.
 * @param {HTMLElement} banner
 */
export function watchPresence(banner) {
  const socket = connect("presence");
  socket.addEventListener("open", () => {
    if (banner.hidden) return;
    banner.hidden = true;
    returnListeners.forEach((listener) => listener());
  });
  socket.addEventListener("close", () => {
    // Leaving the page closes the socket too, and should not flash the banner.
    setTimeout(() => {
      banner.hidden = false;
      watchPresence(banner);
    }, RETRY_MS);
  });
}
