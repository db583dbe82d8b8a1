# The invented towns and farms of the sample office. An event's `date` counts the days before today.
ordinances:
  - &maple
    name: Town of Maple Ridge
    kind: zoning
    title: Zoning Ordinance, section 4.7
    decided_by: Town Board
    contact: {name: Town Clerk, address: "100 Example Road, Maple Ridge, WI 54600"}
    effective_on: 2008-04-15
    enacted_on: 2008-04-15
    filed_with_department_on: 2008-04-29
    incorporates_state_standards: yes
    threshold_au: 500
    threshold_adopted_on: 2008-04-15
    fees_usd: {review: 750, hearing: 250}
    recovers_costs: no
    bond_usd: none
    copies: 4
    asks_beyond_form: no
    setbacks: &caps
      effective_on: 2008-04-15
      property_line_ft: 100
      road_ft: 100
      property_line_1000au_ft: 200
      road_1000au_ft: 150
      waste_storage_ft: none
      spares_older_structures: yes
    stricter_standards: none
  - &quarry
    <<: *maple
    name: Town of Quarry Creek
    kind: license
    title: Livestock Facility Licensing Ordinance
    contact: {name: Town Clerk, address: "20 Sample Lane, Quarry Creek, WI 53800"}
    fees_usd: {review: 1000, hearing: 400}
    setbacks: {<<: *caps, road_1000au_ft: 300}
  - &birch
    <<: *maple
    name: Town of Birch Prairie
    contact: {name: Town Clerk, address: "5 Example Street, Birch Prairie, WI 54700"}
    threshold_au: 750
    fees_usd: {review: 500}

applications:
  - name: Little Oak Goat Dairy
    county: Dunn
    ordinance: *birch
    facility: {kind: new, wpdes: none}
    herd: {goat: 600}
  - &beef
    name: Cedar Hollow Beef
    county: Vernon
    location: 200 Example Road
    applicant: {name: Cedar Hollow Beef LLC, address: "200 Example Road, Maple Ridge, WI 54600"}
    adjacent_owners:
      - {name: Example Land Trust, address: "300 Example Road, Maple Ridge, WI 54600"}
      - {name: Sample Orchards LLC, address: "410 Sample Lane, Maple Ridge, WI 54600"}
    ordinance: *maple
    facility: {kind: new, wpdes: none}
    herd: {beef_steer_or_cow: 900}
    structures:
      - &barn
        id: barn
        kind: housing
        status: new
        area_sqft: 36,000
        distances_ft: {property_line: 240, road: 410, private_well: 300, community_well: none, neighbor: 1850}
      - &pit
        id: pit
        kind: waste_storage
        status: new
        construction: concrete
        liquid_tight: yes
        open: yes
        shape: {length_ft: 200, width_ft: 120, depth_ft: 12, side_slope: 0}
        storm: {rain_in: 5.4, outside_runoff_cuft: 0}
        beside: none
        certification: {by: engineer, design_attached: yes}
        distances_ft: &apart {property_line: 380, road: 620, private_well: 510, community_well: none,
                              navigable_lake: none, navigable_stream: 1400, neighbor: 2010}
    odor: {spreadsheet_score: 574}
    plans: {training: yes, incident_response: yes, odor_management: no}
    nutrients:
      spreading_acres: 1,500
      storage_need_cuft: 220,000
      checklist: {all_answered: yes, planner_qualified: yes, planner_is_operator: no, signed_by_both: yes}
    certified: yes
    events:
      - {date: 160, type: received}
      - {date: 138, type: found_incomplete, deficiencies: [The site map lacks a scale]}
      - {date: 118, type: supplemented}
      - {date: 110, type: declared_complete}
      - {date: 103, type: neighbors_notified}
      - {date: 80, type: comment, by: Example Land Trust, standards: [odor], note: The pit is upwind of our picnic ground.}
      - {date: 55, type: hearing, time: "7:00 p.m.", place: Town Hall, note: Four neighbors spoke.}
      - {date: 24, type: approved}
  - <<: *beef
    name: Prairie Wind Heifers
    county: Dunn
    location: 77 Sample Lane
    applicant: {name: Prairie Wind Heifers Inc., address: "77 Sample Lane, Birch Prairie, WI 54700"}
    ordinance: *birch
    herd: {dairy_heifer_800_1200: 650, dairy_heifer_400_800: 300}
    structures:
      - {<<: *barn, odor: {source: dairy_bedded_pack, practices: none}}
      - {<<: *pit, odor: {source: storage_long_term, practices: natural_crust}}
    odor: {direction: NE, density: low}
    events:
      - {date: 58, type: received}
      - {date: 20, type: declared_complete}
  - <<: *beef
    name: Sunrise Valley Dairy
    location: 12 Example Ridge
    applicant: {name: Sunrise Valley Dairy LLC, address: "12 Example Ridge, Maple Ridge, WI 54600"}
    facility: {kind: expanded, baseline_au: 420, approved_au: none, wpdes: none}
    herd: {dairy_cow: 640, dairy_calf: 120}
    events:
      - {date: 96, type: received}
      - {date: 68, type: declared_complete}
      - {date: 61, type: neighbors_notified}
  - <<: *beef
    name: Quarry Road Finishing
    county: Grant
    location: 900 Sample Road
    applicant: {name: Quarry Road Pork LLC, address: "900 Sample Road, Quarry Creek, WI 53800"}
    ordinance: *quarry
    herd: {pig_55_to_market: 2400}
    structures:
      - *barn
      - {<<: *pit, distances_ft: {<<: *apart, property_line: 312, private_well: }}
    odor: {spreadsheet_score: 486}
    plans: {training: yes, incident_response: no, odor_management: no}
    events:
      - {date: 12, type: received}
