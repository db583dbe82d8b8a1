// The map page: connects its buttons, forms and keys to the workbench.
import { useBackdrop } from "./backdrop.js";
import { toText } from "./labels.js";
import { Workbench } from "./workbench.js";

const element = document.getElementById("workbench");
const { state, bounds, imagery, backdrop } = JSON.parse(document.getElementById("start").textContent);
const workbench = new Workbench(element, state, bounds);
if (imagery) workbench.canvas.useImagery(imagery, document.getElementById("imagery"));
useBackdrop(workbench.canvas.map, backdrop);

const fieldsOf = (form) => ({ edit: form.dataset.edit, ...Object.fromEntries(new FormData(form)) });
const sending = new WeakSet();

// Enter in a field both changes and submits it, and a double click submits twice. Each is sent once.
async function send(form, more = {}) {
  if (sending.has(form)) return;
  sending.add(form);
  await workbench.change({ ...fieldsOf(form), ...more }, form).finally(() => sending.delete(form));
}

async function draw(button) {
  const { form, dataset } = button;
  if (!form.reportValidity()) return;
  workbench.pencil.cancel();
  await new Promise(requestAnimationFrame);
  const shape = () => dataset.draw || form.querySelector("option[data-shape]:checked").dataset.shape;
  const points = await ("reshape" in dataset ? workbench.pencil.reshape(workbench.structures.corners) : workbench.pencil.draw(shape()));
  if (!points) return;
  if (form.elements.points) form.elements.points.value = toText(points);
  await send(form, { points: toText(points) });
}

element.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-edit], [role=search]")) return;
  event.preventDefault();
  form.dataset.edit ? send(form) : workbench.search(form.elements.search.value);
});

element.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-on-change]")) send(target.form);
  if (target.matches("[data-selects]")) workbench.select(target.value);
});

element.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.select) workbench.select(button.ariaPressed === "true" ? "" : button.dataset.select);
  if (button?.matches("[data-draw], [data-reshape]")) draw(button);
  if (button?.matches("#undo, #redo")) workbench.travel(button.id);
  if (button?.matches("[data-dismiss]")) workbench.dismissQuestion();
  if (button?.id === "home") workbench.goHome();
});

for (const type of ["mouseover", "focusin"]) {
  document.querySelector(".findings").addEventListener(type, ({ target }) => workbench.pointOutFix(target.closest("[data-fix]")?.dataset.fix));
}

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const isTyping = event.target.matches?.("input:not([type=checkbox]), textarea");
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping) return;
  event.preventDefault();
  workbench.travel(key === "y" || event.shiftKey ? "redo" : "undo");
});

element.inert = false;
