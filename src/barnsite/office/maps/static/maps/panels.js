// The panels beside the map, which the office draws. Redrawing one keeps the focus, the folds and unsent typing.

const TYPED = ["value", "checked", "selected"];

// `sent` is the form whose change is being shown, and whose typing is therefore done with.
export function redraw(id, html, sent = null) {
  if (sent?.dataset.keep === "") sent.reset();
  const isUnsent = (node) => {
    const control = node.closest("select") ?? node;
    if (control.type === "hidden" || !control.form) return false;
    const isBeingTyped = control === document.activeElement && control.value !== control.defaultValue && control.form !== sent;
    return "keep" in control.form.dataset || isBeingTyped;
  };
  const beforeAttributeUpdated = (name, node) => name !== "open" && !(TYPED.includes(name) && isUnsent(node));
  Idiomorph.morph(document.getElementById(id), html.trim(), { callbacks: { beforeAttributeUpdated } });
}

export function showInspector() {
  const inspector = document.querySelector(".inspector");
  if (!inspector) return;
  inspector.closest("details.group").open = true;
  const tools = document.getElementById("tools");
  if (tools.scrollHeight > tools.clientHeight) inspector.scrollIntoView({ block: "nearest" });
}

export function showQuestion() {
  const question = document.getElementById("asked");
  question?.focus({ preventScroll: true });
  question?.scrollIntoView({ block: "nearest" });
}

// When a change takes away the button that made it, the keyboard goes on from Undo and not from the page's top.
export function keepFocus() {
  const { activeElement, body } = document;
  if (activeElement === body || activeElement.closest("[inert]")) document.getElementById("undo").focus({ preventScroll: true });
}

// Says what is wrong at its field. False if the form has no such field in sight.
export function explain(form, name, message) {
  const input = name && form?.elements.namedItem(name);
  const field = input?.closest?.(".field");
  if (!field?.checkVisibility()) return false;
  const note = Object.assign(document.createElement("p"), { id: "edit-error", className: "field-error", role: "alert" });
  note.textContent = message;
  (field.closest(".pair, .trio") ?? field).after(note);
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-describedby", note.id);
  input.focus();
  return true;
}

export function clearExplanation() {
  document.getElementById("edit-error")?.remove();
  for (const input of document.querySelectorAll("#tools [aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}

export function say(message, failed = false) {
  const line = document.getElementById("said");
  line.textContent = message;
  line.classList.toggle("refused", failed);
}

// Leaves only what looks, for a frozen application or a reader who may not write.
export function lock() {
  for (const control of document.querySelectorAll("#tools form[data-edit] :is(input, select, button)")) control.disabled = true;
}
