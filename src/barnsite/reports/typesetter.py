"""typst, with the package's own fonts and no others."""

import typst

from barnsite import fonts


def compiler() -> typst.Compiler:
    """A new one each time, since one cannot serve two threads."""
    own = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[fonts.FOLDER])
    return typst.Compiler(root=fonts.FOLDER, font_paths=own)
