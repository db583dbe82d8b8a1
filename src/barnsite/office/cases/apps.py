from barnsite.office import sections


class Cases(sections.Section):
    default = True
    name = "barnsite.office.cases"
    entries = (
        sections.MenuEntry("Do I need a permit?", "cases:permit"),
        sections.MenuEntry("Cases", "cases:list"),
        sections.MenuEntry("Deadlines", "cases:board"),
        sections.MenuEntry("Ordinances", "cases:profiles"),
    )

    def opened(self) -> None:
        """A new version may know the law better, so it reviews again what the lists show."""
        from barnsite.office.assessing import assess
        from barnsite.office.cases.models import Profile
        from barnsite.office.cases.revisions import refresh_stale_listings

        refresh_stale_listings()
        for profile in Profile.objects.all():
            if (verdict := assess(profile.data).verdict) != profile.verdict:
                profile.verdict = verdict
                profile.save()

    def fill_demo(self) -> None:
        from barnsite.office.cases.demo import fill

        fill()
