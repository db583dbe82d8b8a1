from barnsite.office import sections


class Maps(sections.Section):
    default = True
    name = "barnsite.office.maps"
    entries = ()
