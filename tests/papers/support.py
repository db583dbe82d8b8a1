"""Ways to make a paper in a test and to read it back."""

import io

import docx
import pypdf

from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load, load_data
from barnsite.reports.papers.kinds import render
from tests.support import FARM, ROOT, TODAY, merged

EXAMPLES = ROOT / "examples"


def example(name):
    return load(EXAMPLES / f"{name}.yaml")


def application(**given):
    return load_data(merged(FARM, given), Folder(ROOT))


def contract(**given):
    practice = {"id": "yard", "practice": "barnyard_runoff", "eligible_cost_usd": 10000, "other_funding": "none"}
    base = {
        "format": "barnsite-contract/1",
        "signed_on": "2026-04-15",
        "hardship": "none",
        "landowner": {"farmer": True, "local_government": False},
        "practices": [practice | given.pop("practice", {})],
    }
    return load_data(merged(base, given), Folder(ROOT))


def pages(loaded, kind="review", **options):
    reader = pypdf.PdfReader(io.BytesIO(render(loaded, TODAY, kind, **options)))
    return [" ".join(page.extract_text().split()) for page in reader.pages]


def text(loaded, kind="review", **options):
    return " ".join(pages(loaded, kind, **options))


def word_text(loaded, kind):
    document = docx.Document(io.BytesIO(render(loaded, TODAY, kind, "docx")))
    cells = [cell for table in document.tables for row in table.rows for cell in row.cells]
    return "\n".join(part.text for part in [*document.paragraphs, *cells, *document.sections[0].footer.paragraphs])
