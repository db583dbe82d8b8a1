from datetime import date
from pathlib import Path

import click

from barnsite.cli.shared import as_of_option, format_option, print_json
from barnsite.core.findings import Grade
from barnsite.core.words import counted
from barnsite.law.books import BOOKS, BookName
from barnsite.law.entries import Treatment

_FILE = click.Path(path_type=Path, readable=False)
_book_option = click.option(
    "--book", type=click.Choice(BOOKS, case_sensitive=False), help="Only siting, or only cost-share."
)


@click.group()
def law() -> None:
    """Look up the law, and check it against the printed text."""


@law.command("list")
@click.argument("search", nargs=-1)
@_book_option
@click.option(
    "--grade",
    type=click.Choice(Grade, case_sensitive=False),
    help="Only law with this grade, which says how well its source was checked.",
)
@click.option(
    "--treatment",
    type=click.Choice(Treatment, case_sensitive=False),
    help="Only law that barnsite works out (computed), takes someone's word on (attested) or shows (informational).",
)
@as_of_option
@format_option
def list_(
    search: tuple[str, ...],
    book: BookName | None,
    grade: Grade | None,
    treatment: Treatment | None,
    as_of: date,
    output: str,
) -> None:
    """List the provisions in force.

    To narrow the list, give as SEARCH a citation, such as 51.12, or some words, such as manure pile.
    """
    from barnsite.law import catalog
    from barnsite.reports.law.as_text import print_provisions, provision_as_json

    provisions = [
        provision
        for provision in catalog.provisions([book] if book else BOOKS)
        if provision.in_force(as_of)
        and catalog.matches(provision, " ".join(search))
        and grade in (None, provision.grade)
        and treatment in (None, provision.treatment)
    ]
    if output == "text":
        print_provisions(provisions)
        return
    for provision in provisions:
        print_json(provision_as_json(provision))


@law.command()
@click.argument("cite", nargs=-1, required=True, metavar="CITE")
def show(cite: tuple[str, ...]) -> None:
    """Show a provision with its values, grade and link.

    CITE is a citation, such as "ATCP 51.12(2)", "51.12 2" or "worksheet 2", or the id of a value.
    """
    from barnsite.law.catalog import article
    from barnsite.reports.law.as_text import print_article

    print_article(article(" ".join(cite)))


@law.command()
@click.option("--out", type=_FILE, default="recalled-law.xlsx", show_default=True, help="The workbook to write.")
@_book_option
def export(out: Path, book: BookName | None) -> None:
    """Write a workbook for checking the recalled law."""
    from barnsite.files.disk import check_ending, write_new
    from barnsite.reports.law.as_workbook import recalled_tabs
    from barnsite.reports.workbook import workbook_bytes

    check_ending(out, [".xlsx"])
    write_new(out, workbook_bytes(recalled_tabs([book] if book else BOOKS)))
    click.echo(f"Wrote {out}. Its first sheet says what to do.")


@law.command("import")
@click.argument("workbook", type=_FILE)
@click.option("--out", type=_FILE, default="confirmations.yaml", show_default=True, help="The file to write or add to.")
@click.option("--replace", is_flag=True, help="Let the workbook overrule earlier confirmations that differ.")
def import_(workbook: Path, out: Path, replace: bool) -> None:
    """Read in a workbook that was checked, in whole or in part."""
    from barnsite.files.documents.confirmations import as_found, import_confirmations
    from barnsite.law.confirmations import ChartRow, Confirmation, entries, recalled

    done = import_confirmations(workbook, out, replace=replace, today=date.today())
    checked = [item for item in done.added if isinstance(item, Confirmation)]
    corrections = [item for item in checked if item.corrects]
    for old in done.replaced:
        click.echo(f"Replaced what {old.by} found: {as_found(old)}")
    for item in corrections:
        was = entries()[item.id].shown
        click.echo(f"Corrected {as_found(item)}" + (f" (recalled as {was})" if was else ""))
        if item.query:
            click.echo(
                f"  {item.query} Look at the printed law again. "
                "If the workbook is wrong, correct it and import it with --replace."
            )
    rows = counted(sum(isinstance(item, ChartRow) for item in done.added), "row")
    left = recalled().keys() - {item.id for item in done.whole.confirmed}
    added = f"{len(checked) - len(corrections)} confirmed, {len(corrections)} corrected, {rows} of Chart 1"
    click.echo(f"Added to {out}: {added}." if done.added else f"{out} has all of this already.")
    click.echo(f"{len(left)} of the {len(recalled())} recalled values and provisions are still unchecked.")
    click.echo(f"Name {out.name} under `confirmations:` in each application or contract.")
