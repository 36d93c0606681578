import { find, grouped, isPlainClick } from "./elements.js";

/** @typedef {import("./client.js").Milestone} Milestone */

/** The list of milestones, and their marks on the scrub bar. */
export class Milestones {
  #list = find("#milestones", HTMLOListElement);
  #onPick;
  /** @type {{ milestone: Milestone, link: HTMLAnchorElement }[]} */
  #rows = [];
  /** @type {HTMLAnchorElement | undefined} */
  #current;

  /** @param {(step: number) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /** @param {import("./client.js").Outline} outline Every socket sends the same one. */
  fill({ length, milestones = [] }) {
    if (this.#rows.length > 0 || milestones.length === 0) {
      return;
    }
    this.#list.replaceChildren();
    this.#rows = milestones.map((milestone) => ({ milestone, link: this.#addRow(milestone) }));
    const marks = milestones.map((milestone) => this.#markOf(milestone, length));
    find("#marks", HTMLElement).replaceChildren(...marks);
  }

  /**
   * Marks the last milestone that has been passed.
   * @param {number} step
   */
  showStep(step) {
    const link = this.#rows.filter(({ milestone }) => milestone.step <= step).pop()?.link;
    if (link === this.#current) {
      return;
    }
    this.#current?.removeAttribute("aria-current");
    this.#current = link;
    link?.setAttribute("aria-current", "step");
    // Only the list may scroll, which rules out scrollIntoView.
    const list = this.#list;
    const top = link?.offsetTop ?? 0;
    const bottom = top + (link?.offsetHeight ?? 0);
    if (top < list.scrollTop || bottom > list.scrollTop + list.clientHeight) {
      list.scrollTop = top - list.clientHeight / 2;
    }
  }

  /**
   * Returns the step of the nearest milestone in that direction, if there is one.
   * @param {number} step
   * @param {-1 | 1} direction
   * @param {string} [kind]
   */
  beside(step, direction, kind) {
    const steps = this.#rows
      .filter(({ milestone }) => !kind || milestone.kind === kind)
      .map(({ milestone }) => milestone.step)
      .filter((other) => Math.sign(other - step) === direction);
    return direction > 0 ? steps.shift() : steps.pop();
  }

  focus() {
    (this.#current ?? this.#rows[0]?.link)?.focus();
  }

  /** @param {Milestone} milestone */
  #addRow(milestone) {
    const row = document.importNode(find("#milestone-row", HTMLTemplateElement).content, true);
    const link = find("a", HTMLAnchorElement, row);
    find("li", HTMLElement, row).dataset.kind = milestone.kind;
    find(".replay-turn", HTMLElement, row).textContent = grouped(milestone.turn);
    find(".replay-deed", HTMLElement, row).textContent = milestone.text;
    link.href = `?event=${milestone.event}`;
    link.addEventListener("click", (event) => {
      if (isPlainClick(event)) {
        event.preventDefault();
        this.#onPick(milestone.step);
        // On a phone the list is below the screen.
        find("#screen", HTMLElement).scrollIntoView({ block: "nearest" });
      }
    });
    this.#list.append(row);
    return link;
  }

  /**
   * @param {Milestone} milestone
   * @param {number} length
   */
  #markOf(milestone, length) {
    const mark = document.createElement("span");
    mark.dataset.kind = milestone.kind;
    mark.title = `Turn ${grouped(milestone.turn)}: ${milestone.text}`;
    mark.style.left = `${(100 * milestone.step) / Math.max(length, 1)}%`;
    mark.addEventListener("click", () => this.#onPick(milestone.step));
    return mark;
  }
}
