// The case's own aerial photo and contours, each with its checkbox.
import { text, toLatLng } from "./labels.js";

const SVG = "http://www.w3.org/2000/svg";

export function useBackdrop(map, { photo, contours }) {
  map.createPane("photo").style.zIndex = 300; // over any tiles, and under all that is drawn
  if (photo) usePhoto(map, photo, document.getElementById("photo"));
  if (contours) useContours(map, contours, document.getElementById("contours"));
}

// The photo is not square to the map's north, so it is an image within an SVG, which can turn it.
function usePhoto(map, { address, corners, credit }, checkbox) {
  const { projection } = map.options.crs;
  const [origin, right, down] = corners.map((corner) => projection.project(L.latLng(toLatLng(corner))));
  const box = L.bounds([origin, right, down, right.add(down).subtract(origin)]);
  const matrix = [right.x - origin.x, origin.y - right.y, down.x - origin.x, origin.y - down.y, origin.x - box.min.x, box.max.y - origin.y];
  const image = element("image", { href: address, width: 1, height: 1, preserveAspectRatio: "none", transform: `matrix(${matrix})` });
  const frame = element("svg", { viewBox: `0 0 ${box.getSize().x} ${box.getSize().y}`, preserveAspectRatio: "none", "aria-hidden": true });
  frame.append(image);
  const overlay = L.svgOverlay(frame, [projection.unproject(box.min), projection.unproject(box.max)], { pane: "photo", attribution: text(credit).innerHTML });
  if (!map.attributionControl) L.control.attribution({ prefix: false }).addTo(map);
  follow(checkbox, (isOn) => {
    isOn ? overlay.addTo(map) : overlay.remove();
    map.getContainer().classList.toggle("on-photo", isOn);
  });
}

// They are many, and so are asked for only when they are first wanted.
function useContours(map, address, checkbox) {
  const style = ({ properties }) => ({ className: properties.heavy ? "contour heavy" : "contour" });
  const lines = L.geoJSON(null, { pane: "marks", pmIgnore: true, style }).bindTooltip(({ feature }) => `${feature.properties.feet} ft`, { sticky: true });
  follow(checkbox, async (isOn) => {
    isOn ? lines.addTo(map) : lines.remove();
    if (!isOn || lines.getLayers().length) return;
    try {
      const { contours } = await (await fetch(address)).json();
      lines.clearLayers().addData(contours);
    } catch {
      checkbox.checked = false;
      document.getElementById("said").textContent = "The contours did not load. Try again.";
    }
  });
}

function follow(checkbox, show) {
  checkbox.addEventListener("change", () => show(checkbox.checked));
  show(checkbox.checked);
}

function element(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}
