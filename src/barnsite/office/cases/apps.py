from barnsite.office import sections


class Cases(sections.Section):
    default = True
    name = "barnsite.office.cases"
    entries = (sections.Entry("Cases", "cases:list"),)
