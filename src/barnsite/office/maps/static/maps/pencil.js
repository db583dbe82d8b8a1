// Drawing a place, a line or an outline with the pointer. Each drawing resolves to its points, or to null if given up.

const HINTS = {
  Marker: "Click its place on the map.",
  Line: "Click points along it, then click the last point again to finish.",
  Polygon: "Click each corner, then click the first one again to finish.",
};
const FEWEST = { Marker: 1, Line: 2, Polygon: 3 };
const STYLE = { color: "#1f5583", weight: 2 };

export class Pencil {
  #map;
  #say;
  #end = null;
  #finish = null;

  constructor(map, say) {
    this.#map = map;
    this.#say = say;
    map.pm.setGlobalOptions({ snappable: false, tooltips: false, templineStyle: STYLE, hintlineStyle: { ...STYLE, dashArray: "4 4" } });
    document.getElementById("cancel").addEventListener("click", () => this.cancel());
    document.getElementById("finish").addEventListener("click", () => this.#finish());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel());
  }

  get isDrawing() {
    return this.#end !== null;
  }

  cancel() {
    this.#end?.(null);
  }

  async draw(shape) {
    let sketch = null;
    const handlers = {
      "pm:drawstart": ({ workingLayer }) => (sketch = workingLayer),
      "pm:create": ({ layer }) => this.#end(layer.remove().getLatLngs().flat()),
      ...(shape === "Marker" && { click: ({ latlng }) => this.#end([latlng]) }),
    };
    const finish = () => sketch.getLatLngs().length >= FEWEST[shape] && this.#end(sketch.getLatLngs());
    const drawing = this.#begin(HINTS[shape], shape === "Marker" ? null : finish);
    this.#map.on(handlers);
    if (shape !== "Marker") this.#map.pm.enableDraw(shape);
    const points = await drawing;
    this.#map.off(handlers).pm.disableDraw();
    return points;
  }

  async reshape(corners) {
    const sketch = L.polygon(structuredClone(corners), STYLE);
    const drawing = this.#begin("Drag the corners, then choose Finish.", () => this.#end(sketch.getLatLngs().flat()));
    sketch.addTo(this.#map).pm.enable({ allowSelfIntersection: false, snappable: false });
    const points = await drawing;
    sketch.pm.disable();
    sketch.remove();
    return points;
  }

  #begin(hint, finish) {
    this.#finish = finish;
    this.#show(true, hint);
    this.#map.getContainer().scrollIntoView({ block: "nearest" });
    return new Promise((resolve) => {
      this.#end = (points) => {
        this.#end = null;
        this.#show(false, points ? "" : "Nothing was drawn.");
        resolve(points);
      };
    });
  }

  #show(isDrawing, words) {
    this.#say(words);
    this.#map.getContainer().classList.toggle("drawing", isDrawing);
    document.getElementById("cancel").hidden = !isDrawing;
    document.getElementById("finish").hidden = !(isDrawing && this.#finish);
  }
}
