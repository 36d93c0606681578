/** Code that the wall and a watched player's page share. */

/** A socket that reconnects when it drops, and acknowledges each message that it has shown. */
export class LiveSocket {
  #url;
  #handlers;
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #retry = 0;

  /**
   * @param {string} path
   * @param {{ onMessage: (message: any) => void, onDropped?: (why: string) => void }} handlers
   */
  constructor(path, handlers) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#handlers = handlers;
  }

  open() {
    this.close();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    socket.onmessage = (event) => {
      this.#failures = 0;
      this.#handlers.onMessage(JSON.parse(event.data));
      this.send("seen");
    };
    socket.onclose = (event) => {
      // The delay is random, so that clients do not all reach a restarted server at once.
      const longest = Math.min(1000 * 2 ** this.#failures++, 15000);
      this.#retry = window.setTimeout(() => this.open(), (longest * (1 + Math.random())) / 2);
      this.#handlers.onDropped?.(event.reason);
    };
  }

  close() {
    window.clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
      this.#socket = undefined;
    }
  }

  /** @param {string} text It is dropped while the socket is not open. */
  send(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(text);
    }
  }
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function partOf(parent, selector) {
  const element = parent.querySelector(selector);
  if (!(element instanceof HTMLElement)) {
    throw new Error(`the page has no ${selector}`);
  }
  return element;
}

/** @param {ParentNode} parent It must hold one template, of one element. */
export function copyOfTemplate(parent) {
  const { content } = /** @type {HTMLTemplateElement} */ (partOf(parent, "template"));
  return document.importNode(partOf(content, "*"), true);
}

/**
 * Puts each text in the element that has its name as `data-field`.
 * @param {ParentNode} parent
 * @param {Record<string, string>} caption
 */
export function fillFields(parent, caption) {
  for (const [name, text] of Object.entries(caption)) {
    const field = parent.querySelector(`[data-field="${name}"]`);
    if (field && field.textContent !== text) {
      field.textContent = text;
    }
  }
}
