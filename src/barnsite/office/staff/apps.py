from barnsite.office import sections


class Staff(sections.Section):
    default = True
    name = "barnsite.office.staff"
    entries = ()
