from pathlib import Path

import click

from barnsite.cli.office import USUAL_PORT, data_option, using_office
from barnsite.cli.shared import ParsedOption
from barnsite.core.errors import refusal

_LOOPBACK = "127.0.0.1"


def _ip_address(typed: object) -> str:
    from ipaddress import ip_address

    return _LOOPBACK if typed == "localhost" else str(ip_address(str(typed)))


def _https_origin(typed: object) -> str:
    from urllib.parse import urlsplit

    parts = urlsplit(str(typed).strip().lower().rstrip("/"))
    if parts.scheme != "https" or not parts.hostname or parts.path or parts.query or {"@", "*"} & set(parts.netloc):
        raise ValueError("Give an HTTPS address without a path, such as https://barnsite.example.org.")
    return f"https://{parts.netloc.removesuffix(':443')}"


@click.command()
@data_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    show_default=True,
    help="The port to use. Give 0 for any free port.",
)
@click.option("--demo", is_flag=True, help="Start a separate office that is filled with invented samples.")
@click.option("--browser/--no-browser", default=True, help="Whether to open the office in a browser.")
@click.option(
    "--url",
    type=ParsedOption("url", _https_origin),
    help="Let other computers use the office, through an HTTPS proxy at this address.",
)
@click.option(
    "--host",
    type=ParsedOption("ip", _ip_address),
    default=_LOOPBACK,
    show_default=True,
    help="With --url: the IP address on which the office takes requests.",
)
@click.option(
    "--proxy",
    type=ParsedOption("ip", _ip_address),
    default=_LOOPBACK,
    show_default=True,
    help="With --url: the IP address of the proxy.",
)
def serve(data: Path | None, port: int, demo: bool, browser: bool, url: str | None, host: str, proxy: str) -> None:
    """Start the web office.

    Only this computer can use it, unless you give --url. Serving a network needs accounts: see `barnsite account`.
    """
    if not url and {host, proxy} != {_LOOPBACK}:
        raise click.UsageError("Serving a network needs accounts, an HTTPS proxy, and the proxy's address as --url.")
    import webbrowser
    from threading import Thread

    from barnsite.office import folders, serving, startup

    def announce(address: str) -> None:
        folders.publish_address(folder, f"{url}/" if url else address)
        where = f"{url}/ through its proxy, which must pass requests to {address}" if url else address
        click.echo(f"The office is open at {where}\nIts data is in {folder}\nPress Ctrl+C to close it.")
        if browser and not url:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with using_office(data or folders.default(demo=demo), url=url or "") as folder, folders.held(folder):
        if backup := startup.open_office(folder, demo=demo):
            click.echo(
                f"The office was updated for this version of barnsite. A backup from before the update is in {backup}"
            )
        if url:
            _require_accounts(folder)
        serving.serve(serving.listen(host, port), announce, proxy=proxy if url else None)
        folders.withdraw_address(folder)
        _back_up_changes(folder)


def _back_up_changes(folder: Path) -> None:
    from barnsite.office.staff.safety import daily

    if failure := daily.back_up_changes(folder).failure:
        click.echo("\n".join(["The last backup did not succeed.", *failure.reasons]), err=True)


def _require_accounts(folder: Path) -> None:
    from barnsite.office.staff.models import Account

    if not Account.objects.exists():
        command = f'barnsite account add "Your Name" --data "{folder}"'
        raise refusal(folder, f"Serving a network needs accounts. Make the first with: {command}")
