"""Finding what the package would borrow from Wine, and miss on a new Windows."""

import re
import subprocess
from pathlib import Path

_OF_WINDOWS = """
    advapi32 bcrypt bcryptprimitives combase comctl32 comdlg32 crypt32 gdi32 imm32 iphlpapi kernel32 msvcrt netapi32
    ntdll ole32 oleaut32 psapi rpcrt4 secur32 shell32 user32 userenv version ws2_32
"""


def lacking(folder: Path) -> set[str]:
    programs = [file for file in folder.rglob("*") if file.suffix.lower() in (".exe", ".dll", ".pyd")]
    headers = subprocess.run(["x86_64-w64-mingw32-objdump", "-p", *programs], capture_output=True, check=True).stdout
    needed = {name.decode().lower() for name in re.findall(rb"DLL Name: (\S+)", headers)}
    at_hand = {file.name.lower() for file in programs} | {f"{name}.dll" for name in _OF_WINDOWS.split()}
    return {name for name in needed - at_hand if not name.startswith("api-ms-win-")}
