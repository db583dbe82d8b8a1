import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.package import archives, sources
from tools.wine.prefix import fresh_prefix
from tools.wine.trial import STEPS, Trial

_MINGW = "Debian's gcc-mingw-w64-x86-64"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python run.py wine", description="Try the Windows package under Wine.")
    parser.add_argument("--built", type=Path, help="the folder of a package that is built already, such as dist")
    built = parser.parse_args().built
    sources.require_programs({"wine": "Debian's wine", "x86_64-w64-mingw32-gcc": _MINGW, "micromamba": "conda-forge"})
    if not built:
        archives.build(built := sources.ROOT / "dist")
    if not (built / archives.INSTALLER).is_file():
        parser.error(f"there is no {archives.INSTALLER} in {built}")
    with TemporaryDirectory() as scratch, fresh_prefix(Path(scratch)) as wine:
        print(f"{wine.run('--version').stdout.strip()}, as Windows 10")
        trial = Trial(wine, built.resolve())
        for step in STEPS:
            print(f"\n{step.__doc__}", flush=True)
            step(trial)
    print(f"\n{len(trial.failed)} of {trial.checked} checks failed.", *trial.failed, sep="\n")
    return 1 if trial.failed else 0


if __name__ == "__main__":
    raise SystemExit(main())
