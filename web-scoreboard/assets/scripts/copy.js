// Gives each command a button that copies it.

const NOTICE_MILLISECONDS = 2000;

/**
 * @param {Element} code
 * @returns {Promise<string>} what the button should say
 */
async function copy(code) {
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    return "Copied";
  } catch {
    // A page served without TLS has no clipboard.
    getSelection()?.selectAllChildren(code);
    return "Selected";
  }
}

for (const command of document.querySelectorAll(".command")) {
  const code = command.querySelector("code");
  const button = command.querySelector("button");
  if (code && button) {
    button.hidden = false;
    button.addEventListener("click", async () => {
      button.textContent = await copy(code);
      setTimeout(() => (button.textContent = "Copy"), NOTICE_MILLISECONDS);
    });
  }
}
