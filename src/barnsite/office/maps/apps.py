from barnsite.office import sections


class Maps(sections.Section):
    default = True
    name = "barnsite.office.maps"
    entries = (sections.MenuEntry("Maps", "maps:layers"),)

    def fill_demo(self) -> None:
        from barnsite.office.maps.demo import fill_demo

        fill_demo()
