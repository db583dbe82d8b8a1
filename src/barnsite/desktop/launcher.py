"""Opening the office for somebody who has clicked on it, and telling them how that goes."""

import logging
import socket
import time
import webbrowser
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from threading import Event, Thread

from barnsite.cli.office import USUAL_PORT, using_office
from barnsite.core.errors import InputError, refusal
from barnsite.office import folders

_SECONDS_TO_WAIT_FOR_ANOTHER = 600


class LaunchStage(Enum):
    BUSY = auto()
    OPEN = auto()
    UNOPENED = auto()
    """The office could not be opened, which restoring a backup may cure."""
    WARNING = auto()
    """It has closed, but the user must read something first."""
    ENDED = auto()


@dataclass(frozen=True, slots=True)
class LaunchNews:
    stage: LaunchStage
    heading: str = ""
    text: str = ""


class Launcher:
    """It works in a thread of its own. The window reads `news`."""

    def __init__(self, folder: Path, *, demo: bool = False, port: int = USUAL_PORT) -> None:
        self.folder, self.demo, self._port = folder, demo, 0 if demo else port
        self.news = LaunchNews(LaunchStage.BUSY)
        self._address = ""
        self._closing = Event()

    def start(self, backup: Path | None = None) -> None:
        """Open the office, after putting `backup` in its place if one is given."""
        self._closing.clear()
        doing = "Restoring the backup" if backup else "Opening the office"
        self.news = LaunchNews(
            LaunchStage.BUSY, f"{doing}\N{HORIZONTAL ELLIPSIS}", "Your browser will show it shortly."
        )
        Thread(target=self._run, args=[backup], name="office").start()

    def browse(self) -> None:
        Thread(target=webbrowser.open, args=[self._address]).start()

    def close(self) -> None:
        if self.news.stage is LaunchStage.OPEN:
            folders.withdraw_address(self.folder)  # so that a click meanwhile waits, and opens the office anew
        if self.news.stage in (LaunchStage.BUSY, LaunchStage.OPEN):
            self.news = LaunchNews(LaunchStage.BUSY, "Closing\N{HORIZONTAL ELLIPSIS}", "A backup may be made first.")
        else:
            self.news = LaunchNews(LaunchStage.ENDED)
        self._closing.set()

    def _run(self, backup: Path | None) -> None:
        try:
            if backup:
                self._restore(backup)
            self.news = self._serve_or_find()
        except InputError as error:
            self.news = LaunchNews(LaunchStage.UNOPENED, "The office cannot be opened", _told(error.problems))
        except Exception as error:  # there is no console, so the window must tell
            logging.getLogger(__name__).exception("The office failed")
            told = f"{error!r}\n\nPlease report this problem, and include the file {self.folder / folders.LOG}"
            self.news = LaunchNews(LaunchStage.WARNING, "barnsite has failed", told)

    def _restore(self, backup: Path) -> None:
        with using_office(self.folder):
            from barnsite.office.staff.safety import restoring

            restoring.restore(backup, self.folder, replace=True)

    def _serve_or_find(self) -> LaunchNews:
        """Another process that holds the office may be serving it, or still opening it, or about to let it go."""
        deadline = time.monotonic() + _SECONDS_TO_WAIT_FOR_ANOTHER
        while not self._closing.is_set():
            with suppress(folders.RunningError), folders.held(self.folder):
                return self._serve()
            if address := folders.address(self.folder):
                webbrowser.open(address)
                break
            if time.monotonic() > deadline:
                raise refusal(
                    self.folder,
                    "Another copy of barnsite is using this office, and does not answer. Close it, and try again.",
                )
        return LaunchNews(LaunchStage.ENDED)

    def _serve(self) -> LaunchNews:
        with using_office(self.folder):
            from django.db import connection

            from barnsite.office import serving, startup
            from barnsite.office.staff.safety import daily

            try:
                backup = startup.open_office(self.folder, demo=self.demo)
            finally:
                connection.close()  # or Windows would not let a restore move the file
            serving.serve(self._listen(), lambda address: self._announce(address, backup), closing=self._closing)
            if failure := daily.back_up_changes(self.folder).failure:
                told = _told(
                    [*failure.reasons, "The office is closed. Fix this problem, and then open the office again."]
                )
                return LaunchNews(LaunchStage.WARNING, "The last backup did not succeed", told)
        return LaunchNews(LaunchStage.ENDED)

    def _listen(self) -> socket.socket:
        """The usual port keeps bookmarks working, but any other will do."""
        from barnsite.office.serving import LOOPBACK, listen

        with suppress(InputError):
            return listen(LOOPBACK, self._port)
        return listen(LOOPBACK, 0)

    def _announce(self, address: str, backup: Path | None) -> None:
        from barnsite.office.staff.safety import daily

        if self._closing.is_set():
            return
        self._address = address
        folders.publish_address(self.folder, address)
        told = [
            f"You work in your browser, at {address}",
            "Leave this window open while you work. Closing it closes barnsite.",
        ]
        if backup:
            told.append(
                f"The office was updated for this version of barnsite. A backup from before the update is in {backup}"
            )
        if not (self.demo or daily.of(self.folder).place):
            told.append("No daily backups are being made. To start them, choose Office and then Backup in the browser.")
        heading = "The sample office is open" if self.demo else "The office is open"
        self.news = LaunchNews(LaunchStage.OPEN, heading, _told(told))
        self.browse()


def _told(paragraphs: Iterable[object], most: int = 6) -> str:
    """As much as a small window holds. The last paragraph often says what to do."""
    texts = list(map(str, paragraphs))
    if len(texts) > most:
        texts[most - 2 : -1] = [f"There are {len(texts) - most + 1} more like these."]
    return "\n\n".join(texts)
