from barnsite.office import sections


class Contracts(sections.Section):
    default = True
    name = "barnsite.office.contracts"
    entries = ()
