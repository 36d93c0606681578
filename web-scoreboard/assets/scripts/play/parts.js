/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {HTMLElement} button */
export const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
/** @type {(button: HTMLElement, pressed: boolean) => void} */
export const setPressed = (button, pressed) => button.setAttribute("aria-pressed", String(pressed));

export const isTouched = matchMedia("(pointer: coarse)").matches;
