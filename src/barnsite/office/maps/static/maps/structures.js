// The structures on the map, which are dragged, turned by a handle, and nudged with the keyboard.
// What the pointer does here is only a sketch: the office makes each change again, in the county's feet.
import { label, text, toLatLng, toText } from "./labels.js";

const ARROWS = { ArrowUp: "N", ArrowRight: "E", ArrowDown: "S", ArrowLeft: "W" };
const TURNS = { BracketLeft: -1, BracketRight: 1 };
const HANDLE_GAP_PX = 22;

export class Structures {
  #drawn = new Map();
  #map;
  #on;
  #handle = null;
  #selected = "";
  #held = null;

  // `on` takes select(id), preview(fields), abandon() and change(fields). Without the last, nothing can be moved.
  constructor(map, on) {
    this.#map = map;
    this.#on = on;
    map.on("zoomend", () => this.#placeHandle());
    map.getContainer().addEventListener("touchcancel", () => this.#abandon(), true);
  }

  get isHeld() {
    return this.#held !== null;
  }

  show(features, selected = this.#selected) {
    this.#selected = selected;
    const ids = new Set(features.map((feature) => feature.properties.id));
    for (const [id, { outline, name }] of this.#drawn) {
      if (ids.has(id)) continue;
      outline.pm.disableLayerDrag();
      [outline, name].forEach((layer) => layer.remove());
      this.#drawn.delete(id);
    }
    features.forEach((feature) => this.#update(feature));
    if (!this.isHeld) this.#placeHandle();
  }

  // The corners of the selected structure.
  get corners() {
    return this.#drawn.get(this.#selected).outline.getLatLngs().flat(2);
  }

  #update({ geometry, properties }) {
    const { id, status, fails } = properties;
    const places = L.GeoJSON.coordsToLatLngs(geometry.coordinates, geometry.type === "Polygon" ? 1 : 2);
    const structure = this.#drawn.get(id) ?? this.#add(id, places);
    const { outline, name } = structure;
    const classes = outline.getElement().classList;
    classes.toggle("fails", fails);
    classes.toggle("selected", id === this.#selected);
    outline.getElement().dataset.status = status;
    if (this.#held === id) return;
    Object.assign(structure, { places, centre: toLatLng(properties.centre), bearing: properties.bearing });
    outline.setLatLngs(structuredClone(places));
    name.setLatLng(structure.centre);
    // What already stands is not dragged by a slip of the hand: it has to be selected first.
    const movable = Boolean(this.#on.change) && (id === this.#selected || status === "new");
    if (movable !== outline.pm.layerDragEnabled()) movable ? outline.pm.enableLayerDrag() : outline.pm.disableLayerDrag();
  }

  #add(id, places) {
    const options = { pane: "structures", className: "structure", bubblingMouseEvents: false, snapIgnore: true };
    const outline = L.polygon(places, options).addTo(this.#map);
    outline.pm.setOptions({ snappable: false });
    const structure = { outline, name: label(outline.getCenter(), text(id, "structure-name")).addTo(this.#map) };
    this.#drawn.set(id, structure);
    const element = outline.getElement();
    Object.entries({ tabindex: 0, role: "button", "aria-label": `${id}, on the map` }).forEach((pair) => element.setAttribute(...pair));
    element.addEventListener("keydown", (event) => this.#onKey(id, event));
    outline.on("click", () => this.#choose(id));
    outline.on("pm:dragstart", () => this.#hold(id));
    outline.on("pm:drag", () => this.#on.preview(this.#dragged(id)));
    outline.on("pm:dragend", () => this.isHeld && this.#release(this.#dragged(id)));
    return structure;
  }

  #choose(id) {
    this.#drawn.get(id).outline.getElement().focus({ preventScroll: true });
    if (id !== this.#selected) this.#on.select(id);
  }

  #hold(id) {
    this.#held = id;
    if (id !== this.#selected) this.#on.select(id);
  }

  // The device took the touch away, as it does for a call or a resting palm. Geoman would go on waiting for its end.
  #abandon() {
    const wasHeld = this.isHeld;
    this.#held = null;
    this.#map.getContainer().dispatchEvent(new MouseEvent("mouseup"));
    if (wasHeld) this.#on.abandon();
  }

  #release(fields) {
    this.#held = null;
    this.#drawn.get(fields.id).outline.getElement().focus({ preventScroll: true });
    this.#on.change(fields);
  }

  #dragged(id) {
    const { outline, name, places, centre } = this.#drawn.get(id);
    const [from, to] = [places, outline.getLatLngs()].map((rings) => rings.flat(2)[0]);
    const moved = L.latLng(centre.lat + to.lat - from.lat, centre.lng + to.lng - from.lng);
    name.setLatLng(moved);
    this.#handle?.remove();
    return { edit: "shape", id, centre: toText([moved]) };
  }

  // The handle lies off one end of the selected structure's length.
  #placeHandle() {
    this.#handle?.remove();
    const id = this.#selected;
    const structure = this.#drawn.get(id);
    if (!structure || !this.#on.change) return;
    const centre = this.#map.project(structure.centre);
    const along = turned(L.point(0, -1), structure.bearing);
    const reaches = structure.places.flat(2).map((place) => this.#map.project(place).subtract(centre));
    const reach = Math.max(...reaches.map(({ x, y }) => -x * along.x - y * along.y)) + HANDLE_GAP_PX;
    const icon = L.divIcon({ className: "turn-handle", iconSize: [20, 20] });
    const options = { icon, draggable: true, keyboard: false, pmIgnore: true, title: "Drag to turn" };
    this.#handle = L.marker(this.#map.unproject(centre.subtract(along.multiplyBy(reach))), options).addTo(this.#map);
    this.#handle.on("dragstart", () => this.#hold(id));
    this.#handle.on("drag", () => this.#on.preview(this.#turnedByHandle(id)));
    this.#handle.on("dragend", () => this.isHeld && this.#release(this.#turnedByHandle(id)));
  }

  #turnedByHandle(id) {
    const { outline, places, bearing, centre } = this.#drawn.get(id);
    const pivot = this.#map.project(centre);
    const { x, y } = pivot.subtract(this.#map.project(this.#handle.getLatLng()));
    const towards = Math.round((Math.atan2(x, -y) * 180) / Math.PI);
    const turn = (place) =>
      Array.isArray(place)
        ? place.map(turn)
        : this.#map.unproject(pivot.add(turned(this.#map.project(place).subtract(pivot), towards - bearing)));
    outline.setLatLngs(turn(places));
    return { edit: "shape", id, bearing: towards };
  }

  #onKey(id, event) {
    const [towards, way] = [ARROWS[event.key], TURNS[event.code]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(towards || way || ["Enter", " "].includes(event.key))) return;
    L.DomEvent.stop(event);
    this.#choose(id);
    if (towards) this.#on.change?.({ edit: "move", id, towards, feet: event.shiftKey ? 1 : 10 });
    if (way) this.#on.change?.({ edit: "turn", id, clockwise: way * (event.shiftKey ? 1 : 5) });
  }
}

function turned({ x, y }, clockwise) {
  const [sine, cosine] = [Math.sin, Math.cos].map((ratio) => ratio((clockwise * Math.PI) / 180));
  return L.point(x * cosine - y * sine, x * sine + y * cosine);
}
