// Serves one GeoJSON file as an ArcGIS layer on the loopback address, and prints its address.
const fs = require("node:fs");
const express = require("express");
const FeatureServer = require("@koopjs/featureserver");

const text = fs.readFileSync(process.argv[2], "utf8");
const metadata = { name: "parcels", idField: "OBJECTID", maxRecordCount: 40 }; // small, so that it must page
const answer = (handler) => (request, response) => {
  request.query = { ...request.query, ...request.body };
  handler(request, response, { ...JSON.parse(text), metadata });
};

const app = express().use(express.urlencoded({ extended: false }));
app.all("/FeatureServer/:layer", answer(FeatureServer.layerInfo));
app.all("/FeatureServer/:layer/query", answer(FeatureServer.query));
const server = app.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/FeatureServer/0`));
