/**
 * An element that the page's template has.
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} [within]
 * @returns {Kind}
 */
export function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) {
    throw new Error(`the page has no ${selector}`);
  }
  return element;
}

/**
 * @param {string} selector
 * @param {string} text
 */
export function write(selector, text) {
  find(selector, HTMLElement).textContent = text;
}

const numbers = new Intl.NumberFormat("en-GB");

/** @param {number} number */
export function grouped(number) {
  return numbers.format(number);
}

/**
 * Whether a click is meant for this page, and not for a new tab.
 * @param {MouseEvent} event
 */
export function isPlainClick(event) {
  return !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
}
