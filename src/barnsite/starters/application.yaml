# An application for local approval of a livestock facility (ch. ATCP 51), for barnsite.
#
# Fill in what you know, then run `barnsite check` on this file: it says which facts it still needs.
# An empty key is unknown, and is never taken for zero or no. The word none says that you looked and there is none.
# Answer questions with yes or no. Indent with spaces. `barnsite schema application` describes every key.
format: barnsite-application/1

name:                           # the farm's name
county:
filed_on:                       # such as 2026-03-02. Empty means a draft, judged as of today
location:                       # its address, or its section, town and range
applicant:
  name:
  address:

# The ordinance that requires approval: a file such as town.yaml (`barnsite new ordinance` starts one),
# [town.yaml, county.yaml] if there are two, or none. If you have not read it, write {assume_state_limits: yes}.
ordinance:

facility:
  kind:                         # new or expanded
  baseline_herd:                # animals kept on May 1, 2006, or when approval became required if later,
                                # as in {dairy_cow: 400}
  baseline_au:                  # in place of those animals: their animal units
  approved_au:                  # the most animal units ever approved; or none
  wpdes:                        # none, or {same_facility: yes, permitted_au: 2000, copy_attached: yes}

# Every animal at full size: the most kept on 90 days or more in any 12 months. Remove the # from those you have.
# Or write here the name of a CSV file or workbook with the columns animal and head.
herd:
#  dairy_cow:                   # milking and dry
#  dairy_heifer_800_1200:       # by weight in pounds
#  dairy_heifer_400_800:
#  dairy_calf:
#  beef_steer_or_cow:
#  beef_calf:
#  beef_bull:
#  pig_55_to_market:
#  pig_under_55:
#  sow:
#  boar:
#  layer:
#  broiler:
#  broiler_overflow_watering:
#  chicken_liquid_manure:
#  duck_wet_lot:
#  duck_dry_lot:
#  turkey:
#  sheep:
#  goat:

# To have distances measured from maps, remove the # from the layers that you have, and leave those distances empty.
site:
#  structures: {file: site-plan.zip}                        # outlines, each with its structure's id
#  parcels: {file: parcels.gpkg, facility: [099004570000]}  # the farm's parcel numbers
#  roads: {file: roads.gpkg, right_of_way_ft: 66}
#  private_wells: {file: wells.kml, complete: yes}          # complete: you have checked that it misses none
#  neighbors: {file: address-points.gpkg}

# Every structure, old and new. Copy a block for each one, and delete the blocks that the farm does not have.
structures:
  - id: barn                    # any short name
    kind: housing               # or milking_parlor
    status:                     # existing, new, altered (substantially) or closing
    built_on:                   # unless it is new
    area_sqft:
    distances_ft:               # from its nearest edge. For a well or a water, write none if none is near
      property_line:            # with another owner. Name several as {north: 140, east: 600}
      road:                     # to the right-of-way of a public road
      private_well:             # on anyone's land
      community_well:
      neighbor:                 # the home or high-use building that is nearest to the facility
    previous_distances_ft:      # if it is altered: {property_line: 140, road: 360, private_well: 120}
    odor:                       # not needed with a spreadsheet score: {source: dairy_scrape, practices: none}

  - id: pit
    kind: waste_storage
    status:
    built_on:
    construction:               # concrete, steel, earthen_lined or earthen_unlined
    liquid_tight:
    susceptible_site:           # is the site susceptible to groundwater contamination?
    under_housing:              # is it a pit under a barn? Such a pit need not keep the 350 ft
    open:                       # is its top open to the rain?
    shape:                      # or give volume_cuft, and area_sqft at the top
      length_ft:
      width_ft:
      diameter_ft:              # for a round tank, in place of the length and the width
      depth_ft:
      side_slope:               # run over rise; 0 for upright walls
    storm:                      # the 25-year, 24-hour storm, whose rain is given under nutrients
      outside_runoff_cuft:      # 0 if nothing drains in
    certification:              # on worksheet 4
      by:                       # engineer or practitioner
      design_attached:          # if it is new or altered
      basis:                    # if it is existing: the paragraph of ATCP 51.18(2), a to e
    beside:                     # none, or pre-2006 storage next to it: {id: old, distance_ft: 40, same_parcel: yes}
    runoff_diverted:            # is clean water kept out of it?
    distances_ft:
      property_line:
      road:
      private_well:
      community_well:
      navigable_lake:
      navigable_stream:
      neighbor:
    odor:                       # such as {source: storage_long_term, practices: [natural_crust]}

  - id: lot
    kind: animal_lot
    status:
    built_on:
    area_sqft:
    barny_p_lb:                 # if it is existing: the phosphorus a year that BARNY predicts
    meets_nrcs_635:             # if it is new or altered
    runoff_diverted:
    distances_ft:
      property_line:
      road:
      private_well:
      community_well:
      navigable_lake:
      navigable_stream:
      neighbor:
    odor:                       # such as {source: lot_paved, practices: none}

  - id: bunker
    kind: feed_storage
    status:
    built_on:
    area_sqft:
    paved:
    moisture_pct:               # water in the wettest feed that it may hold: 30% dry matter is 70% moisture
    runoff_diverted:
    leachate_collected:
    leachate_disposed_safely:
    floor_clearance_ft:         # above groundwater and bedrock
    subsurface_system:          # drainfill, tile and a sub-liner
    distances_ft:
      property_line:
      road:
      private_well:
      community_well:
      navigable_lake:
      navigable_stream:
      neighbor:

#  - id: pile
#    kind: manure_pile
#    status:
#    volume_cuft:
#    depth_in:
#    confined_or_covered:
#    distances_ft:
#      navigable_lake:
#      navigable_stream:

odor:
  spreadsheet_score:            # from DATCP's odor spreadsheet. Without it, barnsite works the score out from:
  direction:                    # from the facility to the nearest affected neighbor: N, NE, E, SE, S, SW, W or NW
  density:                      # of neighbors, as worksheet 2 defines it: low or high

plans:                          # is each in the application?
  training:
  incident_response:
  odor_management:              # optional

nutrients:                      # from worksheet 3
  spreading_acres:
  storage_need_cuft:            # in cubic feet, or with its unit, as in 4,000,000 gal. Or have it worked out from:
  storage_days:
  net_precipitation_in:         # rain and snow less evaporation in those days
  storm_rain_in:                # the 25-year, 24-hour storm, once for the farm
  emptied_in:                   # the months, as in [April, October]
  groups:                       # the herd in groups. `to` is a storage's id, solid or pasture
#    - {id: milkers, animal: dairy_cow, head: 500, to: pasture, wastewater_cuft_per_day: 0, bedding_cuft_per_day: 0}
  spreading_land:               # the fields, for the phosphorus balance and their owners' consent
#    - {id: Home, acres: 80, owner: A. Neighbor, soil_p_ppm: 40, crops: [{crop: corn silage, yield_per_acre: 22}]}
  landowners:
#    - {name: A. Neighbor, consent: yes}
  checklist:
    all_answered:
    planner_qualified:
    planner_is_operator:
    signed_by_both:

certified:                      # is the application signed, with its certification that the standards are met?

# If the ordinance has stricter standards: does the farm meet each? Write as in {groundwater monitoring: {met: yes}}.
local_standards:

# What has happened, from which `barnsite deadlines` counts.
events:
#  - {date: 2026-03-02, type: received}

# Recalled law that somebody has checked against the printed text. `barnsite law export` starts this.
confirmations:
