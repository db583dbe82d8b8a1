# A town's or a county's ordinance, for barnsite.
#
# Copy the answers from the ordinance itself. An empty key is unknown; the word none says that there is none.
# `barnsite check` on this file tests the ordinance against the state's limits. An application names it under
# `ordinance:`. `barnsite schema ordinance` describes every key.
format: barnsite-ordinance/1

name:                           # such as Town of Example
kind:                           # zoning (or conditional use, special exception), license, operations
effective_on:                   # when its approval requirement took effect, such as 2007-01-01
incorporates_state_standards:   # yes or no: does it take in the standards and application of ch. ATCP 51?
enacted_on:                     # when that provision was enacted
filed_with_department_on:       # when a copy of it went to DATCP

# What the letters, the notices and the decision print.
title:                          # such as Zoning Ordinance, section 4.7
decided_by:                     # such as the Town Board
contact:                        # who signs the letters, and where comments go
  name:
  title:                        # such as Town Clerk
  address:
  phone:

# The size at which it requires approval: 500, "over 500" or "300 head".
threshold_au:
threshold_animals:              # only if it counts some animals and not others, such as [swine]
threshold_adopted_on:           # matters most for a threshold below the state's. The year will often do

fees_usd:                       # 750, or {review: 750, hearing: 250}, or $1 per animal unit; or none
bond_usd:                       # a bond or other security; or none
copies:                         # how many copies of the application it asks for

setbacks:                       # in feet. If it has no setbacks, write none here and delete the six lines below
  effective_on:
  property_line_ft:
  road_ft:                      # from the right-of-way
  property_line_1000au_ft:      # at 1,000 animal units or more; none if it has no other
  road_1000au_ft:
  waste_storage_ft:             # only a setback that is written for waste storage; or none, not 0

# Standards that are stricter than the state's (ATCP 51.10(3)). Write none, or remove the # from the lines below.
stricter_standards:
#  - covers: 300 ft from property lines   # the standard, in a few words
#    subjects: [property_line_setback]    # or road_setback, waste_storage_setback, well_setback, odor,
#                                         # nutrient_management, storage_design, runoff, other
#    authorized:                # yes or no: does other law let the town or county adopt it?
#    enacted_on:
#    findings_adopted:          # yes or no: did the board adopt scientifically defensible findings for it?
#    findings_show_need:        # yes or no: do they clearly show a need for public health or safety?
