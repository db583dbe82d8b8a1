// A button with data-slow says that it is at work, and takes no second click.
"use strict";

document.addEventListener("submit", ({ submitter, defaultPrevented }) => {
  if (defaultPrevented || !submitter?.dataset.slow) return;
  const label = submitter.textContent;
  Object.assign(submitter, { textContent: submitter.dataset.slow, disabled: true });
  addEventListener("pageshow", () => Object.assign(submitter, { textContent: label, disabled: false }), { once: true });
});
