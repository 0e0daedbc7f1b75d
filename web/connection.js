/** @file The two ways to the server: JSON requests, and a socket that carries one frame at a time. */
import { unpack } from "./protocol.js";

/** A longer silence means that the server has gone, even if the socket has not closed. */
const PATIENCE_MILLISECONDS = 15000;

/**
 * Resolves to the server's answer, or rejects with its reason.
 * @param {string} name
 * @param {object} [details]
 */
export async function ask(name, details) {
  const response = await fetch("api", {
    method: "POST",
    body: JSON.stringify({ ...details, do: name }),
  });
  const answer = response.ok ? await response.json() : { error: await response.text() };
  if (answer.error) {
    throw new Error(answer.error);
  }
  return answer;
}

export class FrameSocket {
  #socket = new WebSocket(new URL("frames", location.href.replace(/^http/, "ws")));

  constructor() {
    this.#socket.binaryType = "arraybuffer";
  }

  /**
   * @param {"onopen" | "onmessage"} event
   * @returns {Promise<unknown>}
   */
  #next(event) {
    return new Promise((resolve, reject) => {
      const fail = () => reject(new Error("The connection was lost."));
      const timer = setTimeout(fail, PATIENCE_MILLISECONDS);
      this.#socket.onclose = fail;
      this.#socket[event] = (/** @type {Event} */ news) => {
        clearTimeout(timer);
        resolve(news);
      };
      if (this.#socket.readyState > WebSocket.OPEN) {
        fail();
      }
    });
  }

  opened() {
    return this.#next("onopen");
  }

  /**
   * @param {string} name
   * @param {object} [details]
   */
  async ask(name, details) {
    if (this.#socket.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify({ ...details, do: name }));
    }
    const answer = unpack(/** @type {MessageEvent} */ (await this.#next("onmessage")).data);
    if (answer.error) {
      throw new Error(answer.error);
    }
    return answer;
  }

  close() {
    this.#socket.close();
  }
}

/**
 * Wraps a task so that one run at most is under way, and one more follows if it was called again.
 * @param {() => Promise<unknown>} task
 */
export function coalesced(task) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) {
      return;
    }
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      isRunning = false;
    }
  };
}
