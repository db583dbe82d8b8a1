# Siting law and words that are easily misread. Model-derived, but for the shapes of those marked 'published'.
base:
  format: barnsite-application/1
  name: Case farm
  county: Vernon
  filed_on: 2026-03-02
  ordinance:
    name: Case town
    kind: zoning
    effective_on: 2007-01-01
    incorporates_state_standards: true
    threshold_au: 500
    threshold_adopted_on: 2007-01-01
    stricter_standards: none
    setbacks: {effective_on: 2007-01-01, property_line_ft: 100, road_ft: 100,
               property_line_1000au_ft: 200, road_1000au_ft: 150, waste_storage_ft: none}
  facility: {kind: new, wpdes: none}
  plans: {training: true, incident_response: true, odor_management: false}
cases:
# The law
- name: a stricter setback counts however it is described
  given:
    herd: &herd {beef_steer_or_cow: 700}
    ordinance: {setbacks: {property_line_ft: 300}, stricter_standards: [&valid {covers: setbacks for livestock facilities,
                authorized: true, enacted_on: 2007-01-01, findings_adopted: true, findings_show_need: true}]}
    structures: [{id: barn, kind: housing, status: new, distances_ft: {property_line: 150, road: 500}}]
  findings: [[ATCP 51.12(1), barn, needs_facts]]
- name: a stated breach of a stricter standard is never dropped
  given:
    herd: *herd
    ordinance: {stricter_standards: [{<<: *valid, covers: setbacks, met: false}]}
    structures: [{id: barn, kind: housing, status: new, distances_ft: {property_line: 500, road: 500}}]
  findings: [[ATCP 51.10(3), "*", fails]]
- name: none ever approved may be written 0
  given: {herd: *herd, facility: {kind: expanded, baseline_au: 600, approved_au: 0}}
  figures: {approval_required: false}
- name: unlisted days could decide a census
  given:
    census:
    - {from: 2025-01-01, to: 2025-03-30, herd: {beef_steer_or_cow: 2000}}
    - {from: 2025-09-01, to: 2025-09-01, herd: {beef_steer_or_cow: 10}}
  figures: {approval_required: null}
- name: a new lot brings its group near water
  given:
    herd: *herd
    structures:
    - {id: old, kind: animal_lot, status: existing, lot_group: g, barny_p_lb: 10, distances_ft: {navigable_lake: none, navigable_stream: none}}
    - {id: new, kind: animal_lot, status: new, lot_group: g, distances_ft: {navigable_lake: none, navigable_stream: 200}}
  findings: [[ATCP 51.20(2)(a), old, fails]]
- name: a design is no closure plan
  given:
    herd: *herd
    structures: [{id: pit, kind: waste_storage, status: closing, certification: {by: engineer, design_attached: true}}]
  findings: [[ATCP 51.18(4), pit, needs_facts]]
- name: a manure pile is no livestock structure, so its well distance is a note
  given:
    herd: *herd
    structures: [{id: stack, kind: manure_pile, status: new, temporary: true, distances_ft: {private_well: 120, community_well: none}}]
  findings: [[ATCP 51.12(5)(b), stack, not_applicable]]

# Words that people use
- name: "published: gilts"
  given: {herd: {gilts: 2499}}
  figures: {animal_units: "999.6"}
- name: "published: pullets count as layers"
  given: {herd: {laying hens: 2000000, pullets: 750000}}
  figures: {animal_units: 27500}
- name: "published: a conditional use permit, one fee, and swine alone"
  given: {herd: {sow: 2600}, ordinance: {kind: conditional use, fees_usd: 750, threshold_au: 1000, threshold_animals: [swine]}}
  figures: {approval_required: true}
