// Undo and redo, as lists of the revisions to go back to. They outlast a reload, but not a save made elsewhere.

export class History {
  #key = `barnsite:${location.pathname}`;
  #lists = { undo: [], redo: [] };

  constructor(number) {
    const kept = JSON.parse(sessionStorage.getItem(this.#key));
    if (kept?.number === number) this.#lists = kept.lists;
    this.#keep(number);
  }

  // The revision that "undo" or "redo" would bring back.
  next(way) {
    return this.#lists[way].at(-1);
  }

  // `way` is "undo" or "redo" if that is what led from one revision to the other.
  saved(from, to, way) {
    if (way) this.#lists[way].pop();
    if (from !== to) {
      this.#lists[way === "undo" ? "redo" : "undo"].push(from);
      if (!way) this.#lists.redo = [];
    }
    this.#keep(to);
  }

  forget(number) {
    this.#lists = { undo: [], redo: [] };
    this.#keep(number);
  }

  #keep(number) {
    sessionStorage.setItem(this.#key, JSON.stringify({ number, lists: this.#lists }));
    for (const [way, list] of Object.entries(this.#lists)) {
      document.getElementById(way)?.toggleAttribute("disabled", list.length === 0);
    }
  }
}
