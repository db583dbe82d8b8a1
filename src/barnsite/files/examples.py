"""The example files, which a wheel carries inside the package and a checkout keeps at its top."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
EXAMPLES = next(folder for folder in (_PACKAGE / "examples", _PACKAGE.parent.parent / "examples") if folder.is_dir())
