// Dimension lines: a tick at each end, and the distance wherever along the line it hides the least.
import { label, text, toLatLng } from "./labels.js";

const TICK_PX = 5;
const ALONG = [0.5, 0.35, 0.65, 0.2, 0.8];

export function drawDimensions(map, group, features) {
  const inTheWay = map.getContainer().querySelectorAll(".structure, .structure-name, .turn-handle, path.private_well, path.neighbor");
  const taken = [...inTheWay].map((element) => element.getBoundingClientRect());
  const frame = map.getContainer().getBoundingClientRect();
  for (const { geometry, properties } of features) {
    const [start, end] = geometry.coordinates.map((place) => map.project(toLatLng(place)));
    const way = start.equals(end) ? L.point(0, -1) : end.subtract(start).divideBy(start.distanceTo(end));
    const across = L.point(way.y, -way.x).multiplyBy(TICK_PX);
    const lines = [[start, end], ...[start, end].map((point) => [point.add(across), point.subtract(across)])];
    const className = properties.fails ? "dimension fails" : "dimension";
    const places = lines.map((line) => line.map((point) => map.unproject(point)));
    const words = text(properties.text, className);
    group.addLayer(L.polyline(places, { pane: "dimensions", className, interactive: false, pmIgnore: true }));
    group.addLayer(label(map.unproject(start), words));
    taken.push(place(words, end.subtract(start), way, taken, frame));
  }
}

// Moves the words from the line's start to their best place, and gives the box that they then cover.
function place(words, line, way, taken, frame) {
  const box = words.getBoundingClientRect();
  const clear = (direction) => Math.min(box.width / Math.abs(direction.x), box.height / Math.abs(direction.y)) / 2 + 5;
  const side = L.point(way.y, -way.x);
  const isRoomy = Math.hypot(line.x, line.y) > 3 * clear(way);
  const offsets = [
    ...(isRoomy ? ALONG.map((share) => line.multiplyBy(share)) : []),
    line.add(way.multiplyBy(clear(way))),
    ...[1, -1].map((sign) => line.divideBy(2).add(side.multiplyBy(sign * clear(side)))),
    ...[1, -1].map((sign) => line.add(side.multiplyBy(sign * clear(side)))),
  ];
  const boxAt = ({ x, y }) => new DOMRect(box.x + x, box.y + y, box.width, box.height);
  const cutOff = (offset) => Math.round(box.width * box.height - overlap(boxAt(offset), frame));
  const hidden = (offset) => taken.reduce((area, other) => area + overlap(boxAt(offset), other), cutOff(offset));
  const best = offsets.reduce((least, offset) => (hidden(offset) < hidden(least) ? offset : least));
  Object.assign(words.style, { left: `${best.x}px`, top: `${best.y}px` });
  return boxAt(best);
}

function overlap(one, other) {
  const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(width, 0) * Math.max(height, 0);
}
