"""What the shortcut starts, without its window. Django serves one office a process, so each story has its own."""

import socket
import time
import webbrowser
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from queue import Queue

from barnsite.desktop.launcher import Launcher, LaunchStage
from barnsite.office import folders
from tests.office.staff.offices import LATEST
from tests.office.visitor import Visitor


def apart(story, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(story, *arguments).result(timeout=300)


def settled(launcher):
    while launcher.news.stage is LaunchStage.BUSY:
        time.sleep(0.02)
    return launcher.news


def a_clerk_s_day(folder, drive):
    shown = Queue()
    webbrowser.open = shown.put
    with socket.create_server(("127.0.0.1", 0)) as another_program:
        first, second = (Launcher(folder, port=another_program.getsockname()[1]) for _ in range(2))
        try:
            first.start()
            second.start()
            news = {settled(each).stage: each for each in (first, second)}
            assert set(news) == {LaunchStage.OPEN, LaunchStage.ENDED}
            address = shown.get(timeout=60)
            assert shown.get(timeout=60) == address
            with Visitor(address) as clerk:
                assert "was backed up" in clerk.submit(clerk.get("/office/backup/folder/"), {"folder": str(drive)}).text
            drive.rename(drive.with_name("unplugged"))
        finally:
            first.close()
            second.close()
    assert "plug that in" in settled(news[LaunchStage.OPEN]).text
    assert folders.address(folder) == ""


def a_damaged_office(folder):
    webbrowser.open = Queue().put
    launcher = Launcher(folder, port=0)
    try:
        launcher.start()
        assert settled(launcher).stage is LaunchStage.UNOPENED
        assert "restore a backup" in launcher.news.text
        launcher.start(LATEST)
        assert settled(launcher).stage is LaunchStage.OPEN
    finally:
        launcher.close()
    assert settled(launcher).stage is LaunchStage.ENDED


def test_two_clicks_open_one_office_and_closing_tells_of_a_failed_backup(office, tmp_path):
    folders.make(office)
    folders.publish_address(office, "left by an office that was killed")
    (drive := tmp_path / "drive").mkdir()
    apart(a_clerk_s_day, office, drive)


def test_an_office_that_does_not_open_is_restored_from_the_window(office):
    office.mkdir()
    (office / folders.DATABASE).write_text("overwritten " * 99)
    apart(a_damaged_office, office)
