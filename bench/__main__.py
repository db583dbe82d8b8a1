import argparse
import compileall
import os
import pkgutil
import platform
from importlib import import_module
from pathlib import Path

NAMES = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.name[0] != "_"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python run.py bench")
    parser.add_argument("--peers", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; all if none is given")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(NAMES):
        parser.error(f"there is no benchmark {unknown.pop()}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    compileall.compile_dir(Path(__file__).parent.parent / "src", quiet=1)  # as installing does, for the peers too
    results = []
    for name in arguments.names or NAMES:
        print(f"\n{name}", flush=True)
        results.append(import_module(f"bench.{name}").run(arguments.peers))
    return 0 if all(results) else 1


if __name__ == "__main__":
    raise SystemExit(main())
