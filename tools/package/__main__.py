import argparse
from pathlib import Path

from tools.package import archives
from tools.package.sources import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py package", description="Build the Windows installer and zip.")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="where to put them; dist by default")
    parser.add_argument("--quick", action="store_true", help="leave both uncompressed, which is enough for a trial")
    arguments = parser.parse_args()
    archives.build(arguments.out.resolve(), quick=arguments.quick)


if __name__ == "__main__":
    main()
