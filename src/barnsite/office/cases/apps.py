from barnsite import __version__
from barnsite.office import sections


class Cases(sections.Section):
    default = True
    name = "barnsite.office.cases"
    entries = (
        sections.Entry("Do I need a permit?", "cases:permit"),
        sections.Entry("Cases", "cases:list"),
        sections.Entry("Deadlines", "cases:board"),
        sections.Entry("Ordinances", "cases:profiles"),
    )

    def opened(self) -> None:
        """A new version may know the law better, so it reviews again what the lists show."""
        from barnsite.office.assessing import assess
        from barnsite.office.cases.listing import refresh_listing
        from barnsite.office.cases.models import Case, Profile
        from barnsite.office.cases.revisions import assess_application

        for case in Case.objects.exclude(reviewed_with=__version__):
            refresh_listing(case, assess_application(case.latest.data))
        for profile in Profile.objects.all():
            if (verdict := assess(profile.data).verdict) != profile.verdict:
                profile.verdict = verdict
                profile.save()

    def fill_demo(self) -> None:
        from barnsite.office.cases.demo import fill

        fill()
