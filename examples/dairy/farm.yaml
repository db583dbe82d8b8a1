# An invented dairy that grows from 650 to 1,400 cows, measured from invented map layers.
format: barnsite-application/1
name: Maple Ridge Dairy
county: Vernon
filed_on: 2026-03-02
ordinance: town.yaml
facility:
  kind: expanded
  baseline_au: 980
  approved_au: none
  wpdes: none                # applied for, and not yet issued
herd: herd.csv
site:
  structures: {file: layers/site-plan.dxf, crs: "EPSG:8112"}   # the engineer's drawing, one CAD layer a structure
  parcels:
    file: layers/parcels.gpkg
    facility: ["099004740000", "099004750000"]
    overrides:
      - {feature: ERIK & ANNA TOLLEFSRUD, treat_as: same owner, reason: Deeded to the dairy in January 2026.}
  roads: {file: layers/roads.zip, right_of_way_ft: 66, exclude: {ROAD_TYPE: [PRIVATE]}}
  private_wells: {file: layers/wells.kml, complete: true}
  community_wells: none
  navigable_lakes: {file: layers/water.gpkg, layer: lakes, complete: true}
  navigable_streams:
    file: layers/water.gpkg
    layer: streams
    complete: true
    overrides:
      - {feature: Field ditch, treat_as: not navigable, reason: DNR's determination of October 2025.}
  neighbors: {file: layers/homes.geojson, complete: true}
  fields: {file: layers/fields.geojson, id_field: FIELD, far_fields_checked: true}
  wetlands: none
  conduits: none
structures:
  - id: old barn
    kind: housing
    status: existing
    built_on: 1999-09-01
  - id: new barn
    kind: housing
    status: new
  - id: parlor
    kind: milking_parlor
    status: existing
    built_on: 1999-09-01
  - id: old pit
    kind: waste_storage
    status: existing
    built_on: 2001-10-15
    construction: concrete
    open: true
    shape: {length_ft: 240, width_ft: 160, depth_ft: 12, side_slope: 2.5}
    storm: {outside_runoff_cuft: 0}
    certification: {by: engineer, basis: c}
  - id: new pit
    kind: waste_storage
    status: new
    construction: concrete
    liquid_tight: true
    open: true
    shape: {length_ft: 360, width_ft: 240, depth_ft: 14, side_slope: 2.5}
    storm: {outside_runoff_cuft: 14500}
    certification: {by: engineer, design_attached: true}
  - id: heifer lot
    kind: animal_lot
    status: existing
    built_on: 1994-05-01
    barny_p_lb: 8.6
  - id: feed pad
    kind: feed_storage
    status: existing
    built_on: 2004-07-01
    paved: true
    moisture_pct: 70%
odor: {spreadsheet_score: 612}
plans: {training: true, incident_response: true, odor_management: true}
nutrients:
  storage_need_cuft: 7,200,000 gal      # as worksheet 3 states it. The keys below let barnsite work it out too
  storage_days: 184
  net_precipitation_in: 10
  storm_rain_in: 5.4
  emptied_in: [April, October]
  groups:
    - {id: milkers, animal: dairy_cow, head: 1190, shares: {new pit: 75%, old pit: 25%},
       wastewater_cuft_per_day: 6 gal, bedding_cuft_per_day: 0.15}
    - {id: dry cows, animal: dairy_cow, dry: yes, to: old pit, wastewater_cuft_per_day: 0, bedding_cuft_per_day: 0.15}
    - {id: heifers, animal: dairy_heifer_800_1200, shares: {solid: 60%, pasture: 40%}}
    - {id: calves, animal: dairy_calf, to: solid}
  drainage:
    - {id: heifer lot, to: new pit, runoff_in: 8}
  storages:
    - {id: new pit, solids_cuft: 30000}
  crops:                                # the usual rotation
    - {crop: corn silage, yield_per_acre: 23}
    - {crop: corn silage, yield_per_acre: 23}
    - {crop: alfalfa, yield_per_acre: 5}
  spreading_land: fields.csv            # what the map cannot say of a field
  landowners:
    - {name: Maple Ridge Dairy LLC, is_operator: yes}
    - {name: Cora Czerny, consent: yes, consented_on: 2026-01-05}
    - {name: Finn Kvamme, consent: yes, consented_on: 2026-01-07}
    - {name: Greta Dahlby, consent: yes, consented_on: 2026-01-09}
    - {name: Mae Fjelstad, consent: yes, consented_on: 2026-01-11}
    - {name: Ruth Brandvold, consent: yes, consented_on: 2026-01-13}
    - {name: Ruth Nerby, consent: yes, consented_on: 2026-01-15}
    - {name: Sven Lundby, consent: yes, consented_on: 2026-01-17}
  checklist: {all_answered: true, planner_qualified: true, planner_is_operator: false, signed_by_both: true}
certified: true
