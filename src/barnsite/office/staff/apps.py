from barnsite.office import sections


class Staff(sections.Section):
    default = True
    name = "barnsite.office.staff"

    def ready(self) -> None:
        from barnsite.office.staff import log

        log.watch()

    def opened(self) -> None:
        from django.contrib.sessions.backends.db import SessionStore

        SessionStore.clear_expired()
