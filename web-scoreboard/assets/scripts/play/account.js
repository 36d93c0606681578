import { part } from "./parts.js";

/** The forms to log in and to register. They are real forms, so that password managers work. */
export class AccountForms {
  /** The dialog whose answer is awaited. @type {HTMLDialogElement | undefined} */
  #asked;

  /** @param {import("./connection.js").Connection} connection */
  constructor(connection) {
    for (const kind of ["login", "register"]) {
      const dialog = /** @type {HTMLDialogElement} */ (part(`play-${kind}-dialog`));
      const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
      part(`play-${kind}`).addEventListener("click", () => dialog.showModal());
      form.querySelector("[type=button]")?.addEventListener("click", () => dialog.close());
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        const fields = new FormData(form);
        const [name, password] = [String(fields.get("username")), String(fields.get("password"))];
        this.#asked = dialog;
        part(`play-${kind}-refusal`).textContent = "";
        connection.connect({ name, password, register: kind === "register" ? "1" : "" });
      });
    }
    part("play-logout").addEventListener("click", () => connection.connect({ log_out: "1" }));
  }

  /** @param {import("./connection.js").Note} note */
  show({ name = "", refusal = "" }) {
    part("play-login").hidden = part("play-register").hidden = name !== "";
    part("play-logout").hidden = name === "";
    const dialog = this.#asked;
    this.#asked = undefined;
    if (dialog && name) {
      dialog.close();
      dialog.querySelector("form")?.reset();
    } else if (dialog) {
      part(dialog.id.replace("dialog", "refusal")).textContent = refusal;
    }
  }
}
