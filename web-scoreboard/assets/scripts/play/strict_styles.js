// xterm.js writes <style> elements and style attributes, which the content security policy
// forbids. The same rules are allowed through the CSS object model, so they are sent that way.
// Its option documentOverride cannot do this, because its viewport ignores the option.

/** Makes an inert element act as a <style>. @param {HTMLElement} element */
function asStyleSheet(element) {
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  return Object.defineProperty(element, "textContent", {
    set(text) {
      sheet.replaceSync(text);
    },
  });
}

/**
 * @this {HTMLElement}
 * @param {string} name
 * @param {string} value
 */
function setAttributeStrictly(name, value) {
  if (name === "style") {
    this.style.cssText = value;
  } else {
    Element.prototype.setAttribute.call(this, name, value);
  }
}

/** Call it once, before a terminal is opened. */
export function keepStylesWithinPolicy() {
  const create = document.createElement.bind(document);
  /** @param {string} tag */
  const createStrictly = (tag) => {
    if (tag === "style") {
      return asStyleSheet(create("template"));
    }
    const element = create(tag);
    element.setAttribute = setAttributeStrictly;
    return element;
  };
  Object.defineProperty(document, "createElement", { value: createStrictly });
}
