from pathlib import Path

import click

from barnsite.files.disk import YAML_ENDINGS, check_ending, write_new

_STARTERS = {path.stem: path for path in sorted((Path(__file__).parents[2] / "starters").glob("*.yaml"))}


@click.command()
@click.argument("kind", type=click.Choice(list(_STARTERS), case_sensitive=False))
@click.argument("file", type=click.Path(path_type=Path, readable=False), required=False)
def new(kind: str, file: Path | None) -> None:
    """Write a commented file to start from.

    FILE is KIND.yaml unless you name another. A file that exists is never written over.
    """
    file = file or Path(f"{kind}.yaml")
    check_ending(file, YAML_ENDINGS)
    write_new(file, _STARTERS[kind].read_bytes())
    click.echo(f"Wrote {file}. Fill in what you know, and `barnsite check` will say what else it needs.")
