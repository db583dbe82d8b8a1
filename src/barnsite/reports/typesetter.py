"""typst, with the package's own fonts and no others."""

import typst

from barnsite import fonts


def compiler() -> typst.Compiler:
    """A new one each time, since one cannot serve two threads."""
    own = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[fonts.FOLDER])
    return typst.Compiler(root=fonts.FOLDER, font_paths=own)


def forget() -> None:
    """Frees what typst holds of earlier papers. It has no call for that, but drops what ten runs have not used."""
    idle = compiler()
    for _ in range(11):
        idle.compile(b"", format="svg")
