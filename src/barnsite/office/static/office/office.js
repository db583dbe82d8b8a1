// What every page shares: saving as you type, and a few small conveniences. Every page also works without it.
"use strict";

const TYPED = "textarea, input:not([type=hidden], [type=radio], [type=checkbox])";

// hx-swap="morph" redraws an element and keeps what the user is doing in it: focus, typed text and open folds.
htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const belongsToUser = (name, node) =>
      name === "value" ? node.matches(TYPED) : ["open", "checked", "selected", "inputmode"].includes(name);
    const callbacks = { beforeAttributeUpdated: (name, node) => !belongsToUser(name, node) };
    return Idiomorph.morph(target, fragment.firstElementChild ?? fragment, { callbacks });
  },
});

// A refusal or a conflict comes with a page that explains it.
htmx.config.responseHandling.unshift({ code: "409|422", swap: true });

const inConflict = () => document.querySelector("#conflict") !== null;
let conflictIsSettled = false;
// Whether something was typed into a form marked data-unsent, which only its button sends.
let hasUnsent = false;
addEventListener("DOMContentLoaded", () => {
  hasUnsent ||= document.querySelector("form[data-unsent] .field-error") !== null;
});

// A form marked data-in-address is stored nowhere, so its answers stand in the page's address for Back and a reload.
// Those of questions that are no longer shown stay there too, and come back with their questions.
const PLUMBING = ["csrfmiddlewaretoken", "once", "token", "base"];

function answersOutOfSight(form) {
  const answers = new URLSearchParams(form.hasAttribute("data-in-address") ? location.search : "");
  for (const field of form.elements) answers.delete(field.name);
  return answers;
}

function keepInAddress(form) {
  const answers = answersOutOfSight(form);
  for (const [name, value] of new FormData(form)) {
    if (value && !PLUMBING.includes(name)) answers.append(name, value);
  }
  history.replaceState(null, "", `${location.pathname}?${answers}`);
}

// While the office does not answer, the page says so and hides what it showed for the earlier answers.
function showTrouble(text) {
  const notice = document.querySelector("#trouble");
  notice.hidden = !text;
  if (notice.textContent !== text) notice.textContent = text;
  document.body.classList.toggle("unanswered", Boolean(text));
}

// A form marked data-autosave posts itself after each pause in typing, one request at a time.
const autosave = {
  PAUSE_MS: 400,
  RETRY_MS: 5000,
  unsaved: false,
  timer: 0,
  request: null,

  get busy() {
    return this.unsaved || this.request !== null;
  },

  schedule(delay) {
    this.unsaved = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), delay);
  },

  // Resolves once all that was typed has been sent, or sending it has failed.
  async flush() {
    clearTimeout(this.timer);
    while (this.request) await this.request;
    if (!this.unsaved) return;
    this.unsaved = false;
    this.request = this.send().finally(() => (this.request = null));
    await this.request;
  },

  async send() {
    const form = document.querySelector("form[data-autosave]");
    if (!form) return;
    let xhr;
    form.addEventListener("htmx:beforeSend", (event) => (xhr = event.detail.xhr), { once: true });
    const wasInConflict = inConflict();
    const values = Object.fromEntries(answersOutOfSight(form));
    // Sent from the form itself, htmx would also act on the button that has the focus, as if it were pressed.
    const source = form.elements.csrfmiddlewaretoken;
    const options = { source, values, target: "#main", select: "#main", swap: "morph" };
    const address = form.getAttribute("action") ?? location.pathname + location.search;
    document.body.classList.add("waiting");
    await htmx.ajax("POST", address, options).catch(() => {});
    document.body.classList.remove("waiting");
    if (![200, 409, 422].includes(xhr?.status)) {
      const page = new DOMParser().parseFromString(xhr?.responseText ?? "", "text/html");
      const reason = page.querySelector("h1")?.textContent ?? "The office does not answer";
      showTrouble(`${reason}. What you typed is still on this page. Leave the page open, and it will keep trying to save.`);
      this.say("Not saved", true);
      this.schedule(this.RETRY_MS);
      return;
    }
    showTrouble("");
    if (inConflict()) {
      if (!wasInConflict) document.querySelector("#conflict").focus();
    } else if (this.unsaved) {
      this.say("Saving…");
    }
  },

  say(text, failed = false) {
    for (const status of document.querySelectorAll(".saved")) {
      status.textContent = text;
      status.classList.toggle("bad", failed);
    }
  },
};

document.addEventListener("input", ({ target }) => {
  hasUnsent ||= target.form?.hasAttribute("data-unsent") ?? false;
  if (!target.form?.hasAttribute("data-autosave")) return;
  if (target.type === "checkbox" && target.checked) untickOpposites(target);
  if (target.form.hasAttribute("data-in-address")) keepInAddress(target.form);
  autosave.say("Saving…");
  autosave.schedule(target.matches("select, [type=radio], [type=checkbox]") ? 0 : autosave.PAUSE_MS);
});

function untickOpposites(box) {
  for (const other of box.form.querySelectorAll(`[name="${CSS.escape(box.name)}"]`)) {
    if ((other.value === "none") !== (box.value === "none")) other.checked = false;
  }
}

function submitWith(form, button) {
  if (button) form.append(button);
  form.requestSubmit(button);
  button?.remove();
}

// Leaving the page waits for the save.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  hasUnsent = false;
  if (autosave.busy) {
    event.preventDefault();
    const pressed = submitter?.cloneNode(); // the save's redrawing may make another button of the same element
    await autosave.flush();
    if (!autosave.unsaved) setTimeout(() => submitWith(form, pressed));
  } else if (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm)) {
    event.preventDefault();
  }
});

document.addEventListener("click", async (event) => {
  conflictIsSettled = event.target.closest("#conflict :is(a, button)") !== null;
  const filler = event.target.closest("[data-fill]");
  const letters = event.target.closest("[data-letters]");
  const link = event.target.closest("a[href]:not([target])");
  if (filler) {
    const input = document.getElementById(filler.dataset.fill);
    input.value = filler.value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (letters) {
    const input = document.getElementById(letters.dataset.letters);
    input.inputMode = "text";
    input.blur(); // a phone changes its keyboard only when the field is entered anew
    input.focus();
  } else if (event.target.closest("[data-print]")) {
    print();
  } else if (link?.hasAttribute("data-back") && history.length > 1) {
    event.preventDefault();
    history.back();
  } else if (link && autosave.busy && !(event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    const address = link.href;
    await autosave.flush();
    location.assign(address);
  }
});

// The button shows only while its field has the focus, so pressing it must not take that away.
document.addEventListener("mousedown", (event) => event.target.closest("[data-letters]") && event.preventDefault());

addEventListener("beforeunload", (event) => {
  const isAtRisk = hasUnsent || (autosave.busy && !document.querySelector("form[data-in-address]"));
  if (isAtRisk || (inConflict() && !conflictIsSettled)) event.preventDefault();
});

// A link to a field opens the folds around it and puts the cursor in it; failing that, in the nearest block.
function showTarget() {
  const steps = decodeURIComponent(location.hash.slice(1)).split(".");
  let target = null;
  for (; steps.length && !target; steps.pop()) target = document.getElementById(steps.join("."));
  if (!target) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  target.scrollIntoView();
  if (target.matches(".field, .block, .items, .item")) {
    target.querySelector("input:not([type=hidden], [type=radio]:not(:checked)), select, textarea")?.focus();
  }
}
addEventListener("hashchange", showTarget);
addEventListener("load", () => document.activeElement.matches("input, select, textarea") || showTarget());

// A form that comes back unsaved may say so far down its page.
addEventListener("load", async () => {
  await document.fonts.ready; // the font sets the heights
  const refusal = document.querySelector("form [role=alert]:not([hidden])");
  if (!refusal || location.hash) return;
  refusal.focus({ preventScroll: true });
  const { top, bottom } = refusal.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) refusal.scrollIntoView({ block: "center" });
});

// The steps scroll where they do not all fit: in one row on a narrow screen, and in a column on a low one.
addEventListener("load", async () => {
  const present = document.querySelector(".steps [aria-current]");
  if (!present) return;
  await document.fonts.ready; // the font sets the widths
  present.closest("ol").scrollLeft = present.offsetLeft - 60;
  present.closest(".steps").scrollTop = present.offsetTop - innerHeight / 2;
});

// Paper cannot be clicked, so the review's groups print open.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details.group:not([open])");
  closed.forEach((group) => (group.open = true));
  addEventListener("afterprint", () => closed.forEach((group) => (group.open = false)), { once: true });
});
