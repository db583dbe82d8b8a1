// Keeps the map and its panels showing the application as the office has saved it.
import { Canvas } from "./canvas.js";
import { History } from "./history.js";
import { toText } from "./labels.js";
import { clearExplanation, explain, keepFocus, lock, redraw, say, showInspector, showQuestion } from "./panels.js";
import { Pencil } from "./pencil.js";
import { Server, latestOnly } from "./server.js";
import { Structures } from "./structures.js";

const NO_ANSWER = "The office does not answer, or has refused the request. Reload the page to see what is saved.";
const PAUSE_BEFORE_FIXES_MS = 250;
const STRUCTURE = "structure|";

export class Workbench {
  #state;
  #savedReview;
  #search = "";
  #ghosts = [];
  #fixesTimer = 0;
  #server;
  #history;
  #isLocked;

  constructor(element, state, bounds) {
    this.#server = new Server(element.dataset.csrf);
    this.#history = new History(state.number);
    this.#isLocked = "locked" in element.dataset;
    this.canvas = new Canvas((named) => this.pencil.isDrawing || this.select(named));
    this.pencil = new Pencil(this.canvas.map, say);
    this.structures = new Structures(this.canvas.map, {
      select: (id) => this.select(STRUCTURE + id),
      preview: latestOnly((fields) => this.#preview(fields)),
      abandon: () => this.#showAsSaved(),
      change: this.#isLocked ? null : (fields) => this.change(fields),
    });
    this.canvas.fit(bounds ?? undefined);
    this.canvas.map.on("moveend", this.#showParcels);
    this.#savedReview = document.getElementById("review").outerHTML;
    this.#show(state);
  }

  goHome() {
    this.canvas.fit(this.#state.home ?? undefined);
  }

  select(selected) {
    return this.#look({ selected }, () => {
      showInspector();
      const highlight = this.#state.marks.find((mark) => mark.properties.look === "highlight");
      if (highlight) this.canvas.reveal(highlight);
      this.#revealStructure();
    });
  }

  // Drops the change that waits for an answer.
  dismissQuestion() {
    return this.#look({}, () => {
      say("Nothing was changed.");
      keepFocus();
    });
  }

  search(search) {
    this.#search = search;
    return this.#look({});
  }

  // Makes a change and saves it. `form` is where to explain a refusal.
  change(fields, form = null) {
    return this.#server.inTurn(() => this.#save(fields, form));
  }

  // `way` is "undo" or "redo".
  travel(way) {
    return this.#server.inTurn(() => {
      const revision = this.#history.next(way);
      return revision && this.#save({ edit: "restore", revision }, null, way);
    });
  }

  // Shows where a fix would put things or, without one, the best place for the selected structure.
  pointOutFix(id) {
    const best = this.#ghosts.find(({ properties }) => STRUCTURE + properties.id === this.#state.selected);
    const shown = id ?? best?.properties.fix;
    this.canvas.showGhosts(this.#ghosts.filter(({ properties }) => properties.fix === shown), Boolean(id));
  }

  get #view() {
    return { selected: this.#state.selected, drawn: this.#state.drawn, search: this.#search };
  }

  #look(changes, afterwards) {
    return this.#server.inTurn(async () => {
      const state = await this.#server.get("state", { ...this.#view, ...changes });
      if (!state) return say(NO_ANSWER, true);
      if (state.number !== this.#state.number) {
        this.#history.forget(state.number);
        say("This application was changed in another window or by someone else. The map now shows those changes.");
      }
      this.#show(state);
      afterwards?.();
    });
  }

  async #save(fields, form, way) {
    const before = this.#state;
    const view = toText([this.canvas.map.getCenter()]);
    const state = await this.#server.post("edit", { ...this.#view, view, ...fields, base: before.number });
    clearExplanation();
    this.#offerAgain(state?.status === 409 && !way ? () => this.change(fields, form) : null);
    if (!state) {
      this.#showAsSaved();
      return say(NO_ANSWER, true);
    }
    if (state.status === 422 && explain(form, state.field, state.message)) return say("Nothing was changed.", true);
    if (state.status === 200) this.#history.saved(before.number, state.number, way);
    if (state.status === 409) this.#history.forget(state.number);
    this.#show(state, state.status === 200 ? form : null);
    say(way && state.status === 200 ? `The change was ${way}ne.` : state.message, state.status !== 200);
    if (["county", "add_parcel", "draw_land"].includes(fields.edit) && state.status === 200) this.goHome();
    if (state.status === 200) this.#revealStructure();
    if (state.selected !== before.selected) showInspector();
    if (form) keepFocus();
    showQuestion();
  }

  // Takes back whatever a preview showed.
  #showAsSaved() {
    this.structures.show(this.#state.structures);
    this.canvas.showDimensions(this.#state.dimensions);
    redraw("review", this.#savedReview);
    this.pointOutFix();
  }

  #revealStructure() {
    const selected = this.#state.structures.find(({ properties }) => STRUCTURE + properties.id === this.#state.selected);
    if (selected && !this.structures.isHeld) this.canvas.reveal(selected);
  }

  #offerAgain(action) {
    Object.assign(document.getElementById("again"), { hidden: !action, onclick: action });
  }

  async #preview(fields) {
    await this.#server.settled;
    if (!this.structures.isHeld) return;
    this.canvas.showGhosts([]);
    const seen = await this.#server.get("preview", fields);
    if (!this.structures.isHeld) return;
    // Where it cannot be dropped, the verdict of the last place where it could would mislead.
    this.canvas.showDimensions(seen?.dimensions ?? []);
    this.structures.show(seen?.structures ?? this.#state.structures);
    redraw("review", seen?.review ?? this.#savedReview);
  }

  #show(state, sent = null) {
    const isNew = state.number !== this.#state?.number;
    this.#state = state;
    if (state.surroundings) this.canvas.showSurroundings(state.surroundings);
    this.canvas.showMarks(state.marks);
    this.structures.show(state.structures, state.selected.startsWith(STRUCTURE) ? state.selected.slice(STRUCTURE.length) : "");
    this.canvas.showDimensions(state.dimensions);
    if (state.tools) redraw("tools", state.tools, sent);
    if (state.review) redraw("review", (this.#savedReview = state.review));
    if (this.#isLocked) lock();
    if (isNew) this.#showParcels();
    isNew ? this.#askForFixes() : this.pointOutFix();
  }

  // A pause first, so that finding fixes does not hold up a run of small moves.
  #askForFixes() {
    const panel = () => document.getElementById("fixes");
    panel().inert = true;
    this.canvas.showGhosts((this.#ghosts = []));
    clearTimeout(this.#fixesTimer);
    this.#fixesTimer = setTimeout(async () => {
      const fixes = await this.#server.get("fixes");
      if (fixes?.number !== this.#state.number) return;
      redraw("fixes", fixes.html);
      this.#ghosts = fixes.ghosts;
      if (!this.structures.isHeld) this.pointOutFix();
    }, PAUSE_BEFORE_FIXES_MS);
  }

  // Until the farm has land, the county's parcels and roads are fetched for whatever is in view.
  #showParcels = latestOnly(async () => {
    const box = this.canvas.map.getBounds().toBBoxString();
    const found = this.#state.needsLandmarks ? await this.#server.get("parcels", { box }) : null;
    const { parcels, landmarks = [] } = (this.#state.needsLandmarks && found) || {};
    this.canvas.showSurroundings([...(parcels ?? []), ...landmarks], "county");
    const words = hintFor(this.#state, parcels, landmarks);
    Object.assign(document.getElementById("map-hint"), { hidden: !words, textContent: words });
  });
}

function hintFor({ needsParcels, needsLandmarks, hasLand, structures }, parcels, landmarks) {
  if (needsParcels) return parcels?.length ? "Click the farm's parcel, or search for it." : "Search for the farm's parcel, or zoom in to see the parcels.";
  if (hasLand || structures.length) return "";
  if (!needsLandmarks) return "Start with the farm's county.";
  return landmarks.length ? "Use the roads to find the farm and zoom in, then draw its property line." : "The office has no parcels or roads to show here. Start under Land.";
}
