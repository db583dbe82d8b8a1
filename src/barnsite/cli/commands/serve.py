from pathlib import Path

import click


@click.command()
@click.option(
    "--data", type=click.Path(path_type=Path), help="The office's folder.  [default: barnsite in your data folder]"
)
@click.option("--port", type=click.IntRange(0, 65535), default=8051, show_default=True, help="0 takes any free port.")
@click.option("--demo", is_flag=True, help="Start a separate office that is filled with invented samples.")
@click.option("--browser/--no-browser", default=True, help="Whether to open the office in a browser.")
def serve(data: Path | None, port: int, demo: bool, browser: bool) -> None:
    """Start the web office on this machine."""
    import webbrowser
    from threading import Thread

    from barnsite.office import folders, startup

    folder = data or folders.default(demo=demo)
    startup.open_office(folder, demo=demo)

    def announce(address: str) -> None:
        click.echo(f"The office is open at {address}\nIts data is in {folder}\nPress Ctrl+C to close it.")
        if browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    startup.serve(port, announce)
