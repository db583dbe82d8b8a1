from pathlib import Path

import click

from barnsite.core.errors import refusal


@click.command()
@click.argument("folder", default="examples", type=click.Path(path_type=Path))
def examples(folder: Path) -> None:
    """Copy the example files to try out.

    They go into a new FOLDER, by default `examples`. Every farm, person and map in them is invented.
    """
    import shutil

    from barnsite.files.examples import EXAMPLES

    try:
        shutil.copytree(EXAMPLES, folder, copy_function=shutil.copyfile)
    except FileExistsError:
        raise refusal(folder, "This exists already. Name a new folder.") from None
    except OSError as error:
        raise refusal(folder, f"The examples cannot be written: {error.strerror or error}.") from None
    click.echo(f"Try: barnsite check {folder / 'dairy' / 'farm.yaml'}")
