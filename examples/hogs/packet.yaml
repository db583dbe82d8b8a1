# An invented hog barn over its pit, with the answers from which `barnsite report --kind packet` writes the three plans.
format: barnsite-application/1
name: Prairie View Finishing
county: Grant
location: NW quarter of section 14, Town of Example
applicant: {name: Prairie View Pork LLC, title: The manager, address: "1 Example Rd, Example, WI", phone: 608-555-0142}
ordinance: ../hillside/town.yaml
facility: {kind: new, wpdes: none}
herd: {pig_55_to_market: 2400}
structures:
  - id: barn
    kind: housing
    status: new
    area_sqft: 20000
    odor: {source: pork_finishing_slatted, practices: [diet_manipulation]}
    distances_ft: {property_line: 260, road: 310, private_well: 240, community_well: none,
                   neighbor: {the manager's house: 420, 14 Example Rd: 780, 22 Example Rd: 1400}}
  - id: pit
    kind: waste_storage
    status: new
    under_housing: true
    construction: concrete
    liquid_tight: true
    open: false
    shape: {length_ft: 200, width_ft: 100, depth_ft: 8, side_slope: 0}
    certification: {by: engineer, design_attached: true}
    distances_ft: {property_line: 260, road: 310, private_well: 240, community_well: none, navigable_lake: none,
                   navigable_stream: 1900, neighbor: {the manager's house: 420, 14 Example Rd: 780, 22 Example Rd: 1400}}
odor:
  direction: NE
  density: low
  neighbors:
    - {id: the manager's house, owned_by_operator: true}
    - {id: 14 Example Rd, agreed_to_exclusion: true}
nutrients:
  spreading_acres: 900
  storage_days: 270
  added_cuft_per_day: 30
  checklist: {all_answered: true, planner_qualified: true, planner_is_operator: false, signed_by_both: true}
certified: true
packet:
  entity: Limited liability company
  other_names: none
  owners: The manager, sole member, 1 Example Rd
  premises_id: 00EXMPL
  training_plan:
    staff: 1 manager and 2 part-time barn workers
    presenters: The manager and the nutrient management planner
    topics: [nutrients, odor, runoff, waste_handling, safety, incidents]
    methods: [on_the_job, meetings]
    times: [yearly, at_hiring]
    attendance: [sign_in]
  incident_plan:
    contact: The manager, 608-555-0142
    responders: |
      The manager, 608-555-0142
      The manure hauler, 608-555-0177
      The veterinarian, 608-555-0119
    spills: [stop, contain, report, clean_up, repair]
    road_spills: [stop, warn, contain, report, clean_up]
    field_runoff: [stop, contain, report]
    mass_deaths: [veterinarian, report, secure, render]
    complaints: [log, inspect, reply]
    records: [log, review]
  odor_plan:
    community: [contact, notice, incorporate]
    dust: [fans]
    feed_leachate: [dry_only]
    water: [leaks]
    dead_animals: [daily, screen, render]
  # Once they are signed, name the files that are to be bound in:
  # attachments:
  #   - {file: signed-form.pdf, holds: [form, worksheet_3, worksheet_4, worksheet_5], signed: yes}
  #   - {file: pit-drawings.pdf, holds: drawings}
