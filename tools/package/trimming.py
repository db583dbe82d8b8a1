"""Removing what barnsite never uses. Libraries that are compiled stay as their makers built them."""

import shutil
from pathlib import Path

_OF_PYTHON = """
    DLLs/_test*.pyd DLLs/_ctypes_test.pyd DLLs/xxlimited*.pyd DLLs/_msi.pyd DLLs/winsound.pyd DLLs/*.ico
    Lib/test Lib/*/test Lib/distutils Lib/ensurepip Lib/idlelib Lib/lib2to3 Lib/msilib Lib/pydoc_data Lib/turtle*
    Lib/venv Lib/tcl8.6/tzdata Lib/t*8.6/msgs Lib/tk8.6/demos Lib/tk8.6/images
"""
_OF_LIBRARIES = """
    bin *.dist-info/direct_url.json *.dist-info/RECORD **/tests **/*.pyi **/*.pyx **/*.pxd **/*.c **/*.h **/*.lib
    numpy/distutils numpy/f2py numpy/_core/include lxml/includes
    django/contrib/admin/static django/contrib/admin/templates django/contrib/gis django/contrib/*/locale
    django/conf/*_template
"""
_DJANGO_LANGUAGE = "en"


def trim(python: Path) -> None:
    libraries = python / "Lib" / "site-packages"
    unused = [path for pattern in _OF_PYTHON.split() for path in python.glob(pattern)]
    unused += (path for pattern in _OF_LIBRARIES.split() for path in libraries.glob(pattern))
    unused += (path for path in libraries.glob("django/conf/locale/*/") if path.name != _DJANGO_LANGUAGE)
    for path in unused:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
