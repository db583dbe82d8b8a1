// Places are feet east and south of the farm. An address comes with its answers; any other place is measured here.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const [map, chooser] = [byId("map"), byId("address")];
const svg = map.querySelector("svg");
const FEET_PER_MILE = 5280;
const NARROWEST_FEET = 500;
const SNAP_PIXELS = 14;
const LETTER_PIXELS = 12;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const WAYS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
let view = data.views.first;
let pin = null;

const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
const inFeet = (feet) => `${Math.round(feet).toLocaleString("en-US")} ft`;
const inWords = (feet) => (feet < FEET_PER_MILE ? inFeet(feet) : `${inFeet(feet)} (${(feet / FEET_PER_MILE).toFixed(2)} miles)`);
const feetPerPixel = () => view[2] / svg.getBoundingClientRect().width;

/** The point of an area that is nearest to a place, which is the place itself if it lies inside. */
function nearestPoint(rings, [x, y]) {
  let [nearest, isInside] = [rings[0][0], false];
  for (const ring of rings) {
    for (let corner = 1; corner < ring.length; corner++) {
      const [[x1, y1], [x2, y2]] = [ring[corner - 1], ring[corner]];
      const [dx, dy] = [x2 - x1, y2 - y1];
      const along = Math.max(0, Math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1)));
      const point = [x1 + along * dx, y1 + along * dy];
      if (apart(point, [x, y]) < apart(nearest, [x, y])) nearest = point;
      if (y1 > y !== y2 > y && x < x1 + ((y - y1) / dy) * dx) isInside = !isInside;
    }
  }
  return isInside ? [x, y] : nearest;
}

function placeAt(at) {
  const feetTo = (rings) => apart(at, nearestPoint(rings, at));
  const feet = data.structures.map((structure) => feetTo(structure.rings));
  const isBeyond = data.land && feetTo(data.land) > data.appealFeet + data.mapErrorFeet;
  const appeal = Math.min(...feet) <= data.appealFeet ? "WITHIN" : isBeyond ? "BEYOND" : "UNCERTAIN";
  const way = WAYS[(Math.round(Math.atan2(at[0], -at[1]) / (Math.PI / 4)) + 8) % 8];
  return { words: `A place ${way} of the farm's center`, at, feet, odor: data.odorElsewhere, appeal };
}

function element(name, text, className = "") {
  return Object.assign(document.createElement(name), { textContent: text, className });
}

function answer(id, [short, reason]) {
  byId(id).replaceChildren(element("b", `${short}.`), ` ${reason}`);
}

function choose(place) {
  const isParcel = place.isHome === false;
  const order = data.structures.map((structure, n) => [structure, place.feet[n]]).sort((a, b) => a[1] - b[1]);
  const [nearest, feet] = order[0];
  pin = place.at;
  if (chooser) chooser.value = data.addresses.includes(place) ? data.addresses.indexOf(place) : "";
  byId("place").textContent = place.words;
  answer("nearest", [inWords(feet) + (isParcel ? " from the edge of this land" : ""), `${nearest.name}.`]);
  answer("odor", data.odor[place.odor]);
  answer("within", data.appeal[place.appeal]);
  byId("distances").caption.textContent = `From ${isParcel ? "the edge of this land" : "here"} to each structure`;
  byId("distances").tBodies[0].replaceChildren(...order.map(([structure, away]) => {
    const row = document.createElement("tr");
    row.append(Object.assign(element("th", structure.name), { scope: "row" }), element("td", inFeet(away), "figure"));
    return row;
  }));
  byId("answers").hidden = byId("distances").hidden = false;
  for (const id of ["pin", "pin-edge"]) byId(id).setAttribute("d", `M${pin}h.1`);
  byId("way").setAttribute("d", isParcel ? "" : `M${pin}L${nearestPoint(nearest.rings, pin)}`);
}

/** Shows a square of this side around a place, as far as the map reaches. */
function show([x, y], side) {
  const [left, top, widest] = data.views.whole;
  side = Math.max(NARROWEST_FEET, Math.min(side, widest));
  const start = (middle, edge) => Math.max(edge, Math.min(middle - side / 2, edge + widest - side));
  view = [start(x, left), start(y, top), side, side];
  svg.setAttribute("viewBox", view.join(" "));
  svg.setAttribute("font-size", LETTER_PIXELS * feetPerPixel());
  byId("across").textContent = inWords(side);
  hideCrowdedLabels();
}

const middleOf = ([left, top, side]) => [left + side / 2, top + side / 2];
const isInView = (at) => at.every((value, axis) => Math.abs(value - middleOf(view)[axis]) < view[2] * 0.48);

/** Each name shows once, wholly in view and clear of others. A structure's must not be much wider than the structure. */
function hideCrowdedLabels() {
  const [frame, kept] = [svg.getBoundingClientRect(), new Map()];
  for (const label of byId("labels").children) {
    const box = label.getBoundingClientRect();
    const overlaps = (other) => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
    const isWhole = frame.left < box.left && box.right < frame.right && frame.top < box.top && box.bottom < frame.bottom;
    const hasRoom = box.width * feetPerPixel() < 1.6 * (label.dataset.room ?? Infinity) && ![...kept.values()].some(overlaps);
    const shows = isWhole && hasRoom && !kept.has(label.textContent);
    label.setAttribute("visibility", shows ? "visible" : "hidden");
    if (shows) kept.set(label.textContent, box);
  }
}

function labelStructures() {
  for (const { id, at, rings } of data.structures) {
    const label = document.createElementNS(svg.namespaceURI, "text");
    const eastings = rings.flat().map(([x]) => x);
    const attributes = { x: at[0], y: at[1], dy: "0.35em", class: "structure", "data-room": Math.max(...eastings) - Math.min(...eastings) };
    for (const [name, value] of Object.entries(attributes)) label.setAttribute(name, value);
    label.textContent = id;
    byId("labels").prepend(label);
  }
}

/** A place close to a home is taken for that home. */
function pick(at, reachFeet) {
  const homes = data.addresses.filter((address) => address.isHome && apart(address.at, at) <= reachFeet);
  choose(homes.sort((a, b) => apart(a.at, at) - apart(b.at, at))[0] ?? placeAt(at));
}

chooser?.addEventListener("change", () => {
  if (!chooser.value) return;
  choose(data.addresses[chooser.value]);
  if (!isInView(pin)) show([pin[0] / 2, pin[1] / 2], 1.6 * apart(pin, [0, 0]));
  byId("answers").scrollIntoView({ block: "nearest" });
});

svg.addEventListener("click", (event) => {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  pick([x, y], SNAP_PIXELS * feetPerPixel());
});

map.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const step = view[2] / 25;
  pick((pin ?? middleOf(view)).map((value, axis) => value + ARROWS[event.key][axis] * step), step * 0.71);
  if (!isInView(pin)) show(pin, view[2]);
});

for (const button of document.querySelectorAll(".buttons button")) {
  const { zoom, view: named } = button.dataset;
  button.addEventListener("click", () => {
    if (zoom) show(pin && isInView(pin) ? pin : middleOf(view), view[2] * zoom);
    else show(middleOf(data.views[named]), data.views[named][2]);
  });
}

for (const part of document.querySelectorAll(".needs-script")) part.hidden = false;
byId("all")?.removeAttribute("open");
for (const [name, value] of Object.entries({ tabindex: 0, role: "application", "aria-label": "Pick a place", "aria-describedby": "map-help" })) {
  map.setAttribute(name, value);
}
labelStructures();
new ResizeObserver(() => show(middleOf(view), view[2])).observe(map);
