// Code that the wall and a watched player's page share.

import { Line, redialMilliseconds } from "./line.js";

/** A socket that reconnects when it drops, and acknowledges each message that it has shown. */
export class LiveSocket {
  #path;
  #handlers;
  /** @type {Line | undefined} */
  #line;
  #failures = 0;
  #retry = 0;

  /**
   * @param {string} path
   * @param {{ onMessage: (message: any) => void, onDropped: (why: string) => void }} handlers
   */
  constructor(path, handlers) {
    this.#path = path;
    this.#handlers = handlers;
  }

  open() {
    this.close();
    this.#line = new Line(this.#path, {
      onMessage: (data) => {
        this.#failures = 0;
        this.#handlers.onMessage(JSON.parse(String(data)));
        this.send("seen");
      },
      onDrop: ({ reason }) => {
        this.#retry = window.setTimeout(() => this.open(), redialMilliseconds(this.#failures++));
        this.#handlers.onDropped(reason);
      },
    });
  }

  close() {
    window.clearTimeout(this.#retry);
    this.#line?.close();
  }

  /** @param {string} text It is dropped while the socket is not open. */
  send(text) {
    this.#line?.send(text);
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
