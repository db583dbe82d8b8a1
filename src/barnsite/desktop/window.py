"""The launcher's window."""

import sys
import tkinter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tkinter import filedialog, font, messagebox, ttk

from barnsite import __version__
from barnsite.desktop.launcher import Launcher, LaunchNews, LaunchStage
from barnsite.office import folders

_MILLISECONDS_BETWEEN_LOOKS = 100
_TEXT_WIDTH = "330p"


class LauncherWindow:
    def __init__(self, launcher: Launcher) -> None:
        _ask_for_sharp_text()
        self._launcher = launcher
        self._shown: LaunchNews | None = None
        self._root = root = tkinter.Tk(className="barnsite")
        root.title("barnsite sample office" if launcher.demo else "barnsite")
        root.resizable(width=False, height=False)
        root.protocol("WM_DELETE_WINDOW", launcher.close)
        self._icon = tkinter.PhotoImage(file=Path(__file__).with_name("icon.png"))
        root.iconphoto(True, self._icon)
        self._large = font.nametofont("TkDefaultFont").copy()
        self._large.configure(size=14, weight="bold")

        frame = ttk.Frame(root, padding="16p")
        frame.pack(fill="both")
        frame.columnconfigure(1, minsize=_TEXT_WIDTH)
        self._heading = ttk.Label(frame, font=self._large)
        self._text = ttk.Label(frame, wraplength=_TEXT_WIDTH)
        self._buttons = ttk.Frame(frame)
        ttk.Label(frame, image=self._icon).grid(row=0, column=0, rowspan=2, sticky="n", padx=(0, "14p"))
        self._heading.grid(row=0, column=1, sticky="w")
        self._text.grid(row=1, column=1, sticky="ew", pady=("6p", "14p"))
        ttk.Label(frame, text=__version__, foreground="#595959").grid(row=2, column=0)
        self._buttons.grid(row=2, column=1, sticky="e")

    def show(self) -> None:
        """Returns once the office has closed."""
        self._launcher.start()
        self._root.after_idle(self._follow)
        try:
            self._root.mainloop()
        finally:
            self._launcher.close()

    def _follow(self) -> None:
        news = self._launcher.news
        if news.stage is LaunchStage.ENDED:
            self._root.destroy()
            return
        if news is not self._shown:
            self._draw(news)
        self._root.after(_MILLISECONDS_BETWEEN_LOOKS, self._follow)

    def _draw(self, news: LaunchNews) -> None:
        self._shown = news
        self._heading.configure(text=news.heading)
        self._text.configure(text=news.text)
        for old in self._buttons.winfo_children():
            old.destroy()
        for label, action in self._actions(news.stage).items():
            button = ttk.Button(self._buttons, text=label, command=action, padding=("8p", "3p"))
            button.bind("<Return>", partial(_press, button))
            button.pack(side="left", padx=("6p", 0))

    def _actions(self, stage: LaunchStage) -> dict[str, Callable[[], None]]:
        match stage:
            case LaunchStage.OPEN:
                return {"Show it in the browser": self._launcher.browse, "Close barnsite": self._launcher.close}
            case LaunchStage.UNOPENED:
                restore = "Restore a backup\N{HORIZONTAL ELLIPSIS}"
                return {restore: self._restore, "Try again": self._launcher.start, "Close": self._launcher.close}
            case LaunchStage.WARNING:
                return {"Close": self._launcher.close}
            case _:
                return {}

    def _restore(self) -> None:
        kept = self._launcher.folder / folders.BACKUPS
        chosen = filedialog.askopenfilename(title="Choose a backup", initialdir=kept, filetypes=[("Backups", "*.zip")])
        detail = f"What the office holds now is not deleted. It is moved into {kept}"
        if chosen and messagebox.askokcancel("barnsite", f"Restore {Path(chosen).name}?", detail=detail):
            self._launcher.start(Path(chosen))


def _press(button: ttk.Button, event: object) -> None:
    button.invoke()


def _ask_for_sharp_text() -> None:
    """Otherwise Windows enlarges the window's pixels on a fine screen."""
    if sys.platform == "win32":
        import ctypes

        with suppress(OSError, AttributeError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
