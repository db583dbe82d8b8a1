// The map itself, and all that is drawn on it but the structures. How things look is in map.css.
import { drawDimensions } from "./dimensions.js";
import { label, text, toLatLng } from "./labels.js";

const PANES = ["ground", "marks", "features", "names", "structures", "dimensions", "labels"];
const ON_THE_GROUND = ["parcel", "facility", "joined", "field", "spreadable", "floodplain", "wetland"];
const OWNERS_FROM_ZOOM = 15.5;

export class Canvas {
  #groups = {};
  #dimensions = [];
  #onSelect;

  constructor(onSelect) {
    this.#onSelect = onSelect;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.map = L.map("map", { zoomSnap: 0.25, minZoom: 6, maxZoom: 21, zoomAnimation: !still, attributionControl: false });
    PANES.forEach((name, order) => (this.map.createPane(name).style.zIndex = 401 + order));
    L.control.scale({ metric: false, maxWidth: 140 }).addTo(this.map);
    this.map.on("zoomend", () => {
      this.map.getContainer().classList.toggle("from-afar", this.map.getZoom() < OWNERS_FROM_ZOOM);
      requestAnimationFrame(() => this.showDimensions(this.#dimensions)); // once the structures have their new size
    });
    new ResizeObserver(() => this.map.invalidateSize()).observe(this.map.getContainer());
  }

  // Without bounds, the whole state.
  fit([west, south, east, north] = [-92.9, 42.5, -86.8, 47.1]) {
    this.map.fitBounds([[south, west], [north, east]], { animate: false, maxZoom: 18 });
  }

  useImagery({ address, credit }, checkbox) {
    const tiles = L.tileLayer(address, { maxZoom: 21, maxNativeZoom: 19, attribution: text(credit).innerHTML });
    L.control.attribution({ prefix: false }).addTo(this.map);
    const count = { loaded: 0, failed: 0 };
    // Lines that are white over a photograph could not be seen without one.
    const show = () => {
      this.map.getContainer().classList.toggle("on-imagery", checkbox.checked && (count.loaded > 0 || count.failed === 0));
      document.getElementById("imagery-failed").hidden = !(checkbox.checked && count.failed);
    };
    tiles.on({
      loading: () => Object.assign(count, { loaded: 0, failed: 0 }),
      tileload: () => (count.loaded += 1),
      tileerror: () => (count.failed += 1),
      load: show,
    });
    const toggle = () => {
      checkbox.checked ? tiles.addTo(this.map) : tiles.remove();
      show();
    };
    checkbox.addEventListener("change", toggle);
    toggle();
  }

  showSurroundings(features, name = "surroundings") {
    this.#replace(name, features.map((feature) => (feature.properties.label ? nameOf(feature) : this.#selectable(feature))));
  }

  showMarks(features) {
    this.#replace("marks", features.map((feature) => shapeOf(feature, feature.properties.look === "highlight" ? "dimensions" : "marks")));
  }

  // Where a fix would put its structures.
  showGhosts(features, isChosen = false) {
    const properties = { look: isChosen ? "ghost chosen" : "ghost" };
    this.#replace("ghosts", features.map((feature) => shapeOf({ ...feature, properties }, "dimensions")));
  }

  showDimensions(features) {
    this.#dimensions = features;
    this.#replace("dimensions", []);
    drawDimensions(this.map, this.#groups.dimensions, features);
  }

  // Brings a feature into view if it is not, or is too small to see.
  reveal(feature) {
    const bounds = L.geoJSON(feature).getBounds();
    const isStructure = "centre" in feature.properties;
    const view = this.map.getBounds();
    const isCloseEnough = this.map.getZoom() >= 13;
    if (isCloseEnough && (isStructure ? view.contains(bounds.getCenter()) : view.intersects(bounds))) return;
    if (isCloseEnough && isStructure) this.map.panTo(bounds.getCenter(), { animate: false });
    else this.map.fitBounds(bounds.pad(1), { animate: false, maxZoom: 17 });
  }

  #replace(name, layers) {
    this.#groups[name]?.remove();
    this.#groups[name] = L.layerGroup(layers).addTo(this.map);
  }

  #selectable(feature) {
    const { look, select, title } = feature.properties;
    const layer = shapeOf(feature, ON_THE_GROUND.includes(look) ? "ground" : "features", Boolean(select));
    if (!select) return layer;
    if (!["facility", "joined"].includes(look)) layer.bindTooltip(() => text(title), { sticky: true, direction: "top" });
    // Leaflet makes whatever has a tooltip a stop for the Tab key, and the panel's lists serve the keyboard better.
    layer.on("add", () => layer.eachLayer((part) => part.getElement?.()?.setAttribute("tabindex", "-1")));
    return layer.on("click", () => this.#onSelect(select, look));
  }
}

function shapeOf(feature, pane, interactive = false) {
  const options = { pane, interactive, className: feature.properties.look, pmIgnore: true };
  const radius = feature.properties.look === "highlight" ? 11 : 5;
  return L.geoJSON(feature, { ...options, pointToLayer: (_, place) => L.circleMarker(place, { ...options, radius }) });
}

function nameOf({ geometry, properties }) {
  const words = text(properties.label, properties.look);
  words.style.rotate = `${properties.angle ?? 0}deg`;
  return label(toLatLng(geometry.coordinates), words, "names");
}
