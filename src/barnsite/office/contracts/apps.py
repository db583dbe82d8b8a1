from barnsite.office import sections


class Contracts(sections.Section):
    default = True
    name = "barnsite.office.contracts"
    entries = (sections.MenuEntry("Cost-share", "contracts:overview"),)

    def opened(self) -> None:
        from barnsite.office.contracts.caches import rebuild

        rebuild(outdated_only=True)

    def fill_demo(self) -> None:
        from barnsite.office.contracts.demo import fill

        fill()
