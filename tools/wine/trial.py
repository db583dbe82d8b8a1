"""From installing to uninstalling, in the order in which a clerk would go."""

import json
import re
import shutil
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from tests.office.staff.offices import PASSWORD, STORED, contents
from tests.office.visitor import Visitor
from tools.package import archives, sources
from tools.package.folder import files_in
from tools.package.sources import ROOT
from tools.wine import libraries
from tools.wine.prefix import Wine

TESTS = """
    tests/files/test_disk.py tests/files/test_archive.py tests/files/test_documents.py tests/files/test_workbooks.py
    tests/maps/test_confinement.py tests/maps/test_formats.py tests/cli tests/sources/test_fetch.py
    tests/office/staff/test_backups.py tests/office/staff/test_daily_backups.py tests/office/staff/test_restoring.py
    tests/office/staff/test_opening.py tests/office/staff/test_verifying.py tests/office/staff/test_serving.py
    tests/office/staff/test_ports.py tests/office/staff/test_launcher.py tests/office/jobs
    tests/office/cases/test_exchange.py tests/office/maps/test_layers.py
"""
_REVIEWS = [
    *(f"check examples/{name}.yaml" for name in ("dairy/farm", "dairy/typed", "hogs/farm", "case/decided")),
    "check examples/county/contracts/2026-016.yaml",
    "plan examples/hillside/farm.yaml",
    "ledger examples/county",
    "ledger examples/county/spreadsheet",
]
_PAPERS = {
    "report examples/dairy/farm.yaml --out review.pdf": b"%PDF",
    "report examples/case/deficient.yaml --kind completeness --out letter.docx": b"PK",
    "plan examples/hillside/farm.yaml --structure pit --out pit.png": b"\x89PNG",
    "screen examples/hillside/farm.yaml --structure pit --out holdings.gpkg": b"SQLite",
}
_PAGES = ("/", "/cases/", "/cases/1/", "/cases/1/map/", "/cases/1/papers/review.pdf", "/cost-share/", "/maps/")
_CLOSE_THE_WINDOW = """
from ctypes import windll
WM_CLOSE = 0x10
window = windll.user32.FindWindowW("TkTopLevel", "barnsite")
assert window and windll.user32.PostMessageW(window, WM_CLOSE, 0, 0)
"""
_UNINSTALLING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\barnsite"


class Trial:
    def __init__(self, wine: Wine, built: Path) -> None:
        self.wine, self.built = wine, built
        self.program = wine.home / "AppData/Local/Programs/barnsite"
        self.python = self.program / "python/python.exe"
        self.office = wine.home / "AppData/Local/barnsite/office"
        self.shortcut = wine.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/barnsite.lnk"
        self.desk = wine.home / "Desk"
        self.checked, self.failed = 0, list[str]()
        self.desk.mkdir(exist_ok=True)
        (browser := wine.drive / "browser.cmd").write_text("@echo %1>>C:\\shown.txt\r\n", "ascii")
        wine.environment["BROWSER"] = wine.named(browser)

    def check(self, claim: str, holds: object, detail: object = "") -> None:
        self.checked += 1
        print(f"  ok: {claim}" if holds else f"  FAILED: {claim}\n{detail}", flush=True)
        self.failed += [] if holds else [claim]

    def barnsite(self, words: str) -> "subprocess.CompletedProcess[str]":
        return self.wine.run(self.python, "-m", "barnsite", *words.split(), cwd=self.desk)

    def install(self) -> int:
        return self.wine.run(self.built / archives.INSTALLER, "/S").returncode

    def click(self, what: Path) -> str:
        """Gives the address at which the browser is then opened."""
        (shown := self.wine.drive / "shown.txt").write_text("")
        self.wine.start("start", what)
        eventually(lambda: shown.read_text().strip() or self.log())
        address = shown.read_text().strip()
        assert address, f"No browser was opened. {self.log()}"
        return address

    def close_the_window(self) -> bool:
        asked = self.wine.run(self.python, "-c", _CLOSE_THE_WINDOW).returncode == 0
        return asked and eventually(lambda: not self.processes())

    def processes(self) -> int:
        """Launchers and their workers. The list comes in UTF-16."""
        return self.wine.run("wmic", "process", "get", "name").stdout.replace("\0", "").count("pythonw.exe")

    def log(self) -> str:
        return "".join(file.read_text("utf-8") for file in self.office.glob("office.log"))


def eventually(condition: Callable[[], object], seconds: int = 300):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.5)
    return result


def install(trial: Trial) -> None:
    """Installing, for a user who has an office of version 0.1.0"""
    with zipfile.ZipFile(STORED[0]) as stored:
        stored.extractall(trial.office, [name for name in stored.namelist() if name != "manifest.json"])
    trial.check("the installer asks for no administrator", b'"asInvoker"' in _head(trial.built / archives.INSTALLER))
    trial.check("it installs, with a shortcut in the Start menu", trial.install() == 0 and trial.shortcut.exists())
    with zipfile.ZipFile(trial.built / archives.ZIP) as archive:
        zipped = {member.filename: member.CRC for member in archive.infolist()}
    installed = {file.relative_to(trial.program.parent).as_posix(): file for file in files_in(trial.program)}
    del installed["barnsite/Uninstall barnsite.exe"]
    same = zipped == {name: zipfile.crc32(file.read_bytes()) for name, file in installed.items()}
    trial.check("the zip holds the same files", same, zipped.keys() ^ installed.keys())
    lacking = libraries.lacking(trial.program)
    trial.check("it needs no library but those of Windows itself", not lacking, lacking)
    longest = max(len(trial.wine.named(file)) for file in installed.values())
    trial.check(f"its longest path, of {longest} letters, leaves 40 to spare", longest <= 220)


def _head(file: Path) -> bytes:
    with file.open("rb") as content:
        return content.read(1_000_000)


def examples(trial: Trial) -> None:
    """The examples"""
    copied = trial.wine.run("cmd", "/c", trial.program / "barnsite.cmd", "examples", cwd=trial.desk)
    trial.check("barnsite.cmd copies them", copied.returncode == 0, copied.stderr)
    for review in _REVIEWS:
        words = f"{review} --as-of 2026-12-01 --format json"
        command = [sys.executable, "-m", "barnsite", *words.split()]
        linux = subprocess.run(command, cwd=trial.desk, capture_output=True, text=True, check=False)
        windows = trial.barnsite(words)
        same = windows.returncode == linux.returncode != 2 and _parsed(windows.stdout) == _parsed(linux.stdout)
        trial.check(f"{review} answers as on Linux", same, windows.stderr)
    for words, signature in _PAPERS.items():
        done, file = trial.barnsite(words), trial.desk / words.split()[-1]
        trial.check(words, file.exists() and _head(file).startswith(signature), done.stderr)


def _parsed(output: str) -> list[object]:
    return [json.loads(line.replace("\\\\", "/")) for line in output.splitlines()]


def office(trial: Trial) -> None:
    """The office, from the Start menu"""
    address = trial.click(trial.shortcut)
    trial.check("the 0.1.0 office was backed up first", len(list(trial.office.glob("backups/before-*.zip"))) == 1)
    trial.check("a second click finds it", trial.click(trial.shortcut) == address)
    trial.check("and leaves one window", eventually(lambda: trial.processes() == 1))
    with Visitor(address) as clerk:
        clerk.sign_in("Sample Administrator", PASSWORD)
        for page in _PAGES:
            response = clerk.get(page)
            trial.check(f"{page} opens", (response.status_code, response.url.path) == (200, page), trial.log())
        _screen(trial, clerk)
        _back_up_and_restore(trial, clerk)
    trial.check("the installer changes nothing while it is open", trial.install() != 0 and trial.python.exists())
    before = len(list(trial.desk.glob("barnsite-*.zip")))
    trial.check("closing the window closes it", trial.close_the_window())
    trial.check("with a backup of what had changed", len(list(trial.desk.glob("barnsite-*.zip"))) == before + 1)
    trial.check("it logged no fault", not trial.log(), trial.log())


def _screen(trial: Trial, clerk: Visitor) -> None:
    structure = re.search(r'<option value="(\d+\|[^"]+)"', clerk.get("/maps/screening/").text)
    page = clerk.get("/maps/screening/", params={"of": structure[1]}).url
    done = eventually(lambda: "job-progress" not in clerk.get(page).text)
    trial.check("a screening runs as a job", done and "Acres held" in clerk.get(page).text, trial.log())


def _back_up_and_restore(trial: Trial, clerk: Visitor) -> None:
    chosen = clerk.submit(clerk.get("/office/backup/folder/"), {"folder": trial.wine.named(trial.desk)})
    trial.check("it backs up to a chosen folder", "The last backup was made on" in chosen.text, chosen.text)
    restored = clerk.submit(clerk.get(clerk.listed_backups()[0]))
    trial.check("it restores from its own page", "is restored" in restored.text, restored.text)
    cases = clerk.sign_in("Sample Administrator", PASSWORD) and clerk.get("/cases/1/")
    trial.check("and goes on serving", (cases.status_code, cases.url.path) == (200, "/cases/1/"))


def upgrade(trial: Trial) -> None:
    """Installing over an installation"""
    before = contents(trial.office)
    (stale := trial.program / "python/Lib/site-packages/barnsite/of_an_earlier_version.py").touch()
    trial.check("it replaces the whole program", trial.install() == 0 and not stale.exists())
    trial.check("it leaves the office as it was", contents(trial.office) == before)
    trial.click(trial.program / "Open barnsite.cmd")
    trial.wine.run("taskkill", "/f", "/im", "pythonw.exe")
    trial.check("it is killed without warning", eventually(lambda: not trial.processes()))
    trial.check("it opens again", trial.click(trial.shortcut) and trial.close_the_window())
    verified = trial.barnsite("verify")
    trial.check("and is sound", verified.returncode == 0, verified.stdout + verified.stderr)


def tests(trial: Trial) -> None:
    """The tests that touch files, locks and ports, against the installed program"""
    copy, tools = trial.desk / "checkout", trial.wine.drive / "test-tools"
    for part in ("examples", "tests", "tools", "docs"):
        shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
    shutil.copy(ROOT / "pyproject.toml", copy)
    sources.install_wheels(sources.pinned_wheels("dev.txt") - sources.pinned_wheels("runtime.txt"), tools)
    [module_path] = trial.python.parent.glob("*._pth")  # the packaged Python heeds nothing else
    with module_path.open("a", encoding="utf-8") as lines:
        lines.writelines(f"{trial.wine.named(folder)}\n" for folder in (copy, tools))
    done = trial.wine.run(trial.python, "-m", "pytest", "--tb=short", *TESTS.split(), cwd=copy)
    trial.check(done.stdout.strip().rpartition("\n")[2], done.returncode == 0, done.stdout + done.stderr)


def uninstall(trial: Trial) -> None:
    """Uninstalling"""
    before = contents(trial.office)
    trial.check("Windows lists the program", trial.wine.run("reg", "query", _UNINSTALLING).returncode == 0)
    trial.wine.run(trial.program / "Uninstall barnsite.exe", "/S")
    gone = eventually(lambda: trial.wine.run("reg", "query", _UNINSTALLING).returncode != 0)
    left = [*trial.program.parent.iterdir(), *trial.shortcut.parent.glob("barnsite*")]
    trial.check("the program and its shortcuts are gone", gone and not left, left)
    trial.check("the office is left as it was", contents(trial.office) == before != {})


STEPS = (install, examples, office, upgrade, tests, uninstall)
