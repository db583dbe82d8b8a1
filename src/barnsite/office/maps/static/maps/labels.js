// Text on the map. Leaflet takes a string for HTML, so names only ever reach it inside an element.

export function text(words, className = "") {
  return Object.assign(document.createElement("span"), { textContent: words, className });
}

export function label(place, element, pane = "labels") {
  const icon = L.divIcon({ html: element, className: "map-label", iconSize: [0, 0] });
  return L.marker(place, { icon, pane, interactive: false, keyboard: false, pmIgnore: true });
}

export const toLatLng = ([longitude, latitude]) => L.latLng(latitude, longitude);

export const toText = (places) => places.map(({ lat, lng }) => `${lat.toFixed(8)}, ${lng.toFixed(8)}`).join("; ");
