"""Stores a filled office of this version in tests/office/stored/, for every later version to open.

    python tools/stored_office.py store         once for each release, before it is made
    python tools/stored_office.py read FOLDER   prints what an office holds, as the stored .json file has it

All that it holds is invented. A released version's files are never made again.

An office works out its contracts' balances and flags anew only when the version changes. So a rule that changes those
of the newest stored office calls for a new version.
"""

import hashlib
import json
import re
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from barnsite import __version__
from barnsite.office import startup

STORED = Path(__file__).parent.parent / "tests" / "office" / "stored"
PASSWORD = "an invented passphrase"
ACCOUNTS = {"Sample Administrator": "administrator", "Sample Clerk": "staff", "Sample Auditor": "read-only"}


def store() -> None:
    from barnsite.office.staff.safety import backups

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        startup.open_office(Path(scratch), demo=True)
        _add_accounts()
        _add_attachments()
        _issue_a_letter()
        _change_a_draft()
        _add_settings()
        _screen_the_county()
        STORED.mkdir(exist_ok=True)
        backups.write(Path(scratch), STORED / f"{__version__}.zip")
        text = json.dumps(reading(), indent=1, ensure_ascii=False)
        (STORED / f"{__version__}.json").write_text(f"{text}\n", encoding="utf-8")


def _add_accounts() -> None:
    from barnsite.office.staff import accounts
    from barnsite.office.staff.models import Account

    for name, role in ACCOUNTS.items():
        account = Account(username=name, role=role)
        account.set_password(PASSWORD)
        accounts.add(account)


def _add_attachments() -> None:
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.urls import reverse

    from barnsite.office.cases.models import Case
    from barnsite.office.contracts.models import Contract

    case = Case.objects.filter(frozen=True).earliest("pk")
    contract = Contract.objects.get(summary__landowner="Stony Knob Farm")
    uploads = [
        ("cases:attachments", case, "files", "Minutes of the hearing \N{EN DASH} café.txt"),
        ("contracts:attach", contract, "file", "Invoice.txt"),
        ("contracts:hardship_attach", contract, "file", "Affidavit.txt"),
    ]
    clerk = _client("Sample Clerk")
    for route, record, field, name in uploads:
        file = SimpleUploadedFile(name, f"An invented paper: {name}".encode())
        assert clerk.post(reverse(route, args=[record.pk]), {field: file}).status_code == 302


def _issue_a_letter() -> None:
    from barnsite.office.cases import issuing
    from barnsite.office.cases.models import Case

    case, kind = Case.objects.get(name="Prairie Wind Heifers"), issuing.LETTERS["completeness"]
    issuing.prepare(case, kind, issuing.suggested_event(case, kind, "")).complete(case.number, by="Sample Clerk")


def _change_a_draft() -> None:
    from barnsite.office.contracts import drafting

    draft = drafting.start({"landowner": {"name": "Sample Hollow"}})
    renamed = {"landowner": {"name": "Sample Hollow Farm"}}
    assert not drafting.save_draft(draft, draft.version, lambda terms: terms | renamed, by="Sample Clerk")


def _add_settings() -> None:
    from barnsite.costshare.documents.fund import FundRate
    from barnsite.office import checked_law
    from barnsite.office.contracts import policy
    from barnsite.office.fetching.models import ServiceAddresses
    from barnsite.office.maps.models import Imagery

    rate = FundRate.model_validate({"percent": 50, "cap_usd": 2000})
    policy.change(lambda data: policy.with_rate(data, "Sample fund", None, rate), by="Sample Clerk")
    checked_law.remember([{"id": "unit_factor.goat", "value": "0.1", "by": "Sample Clerk", "on": "2026-01-05"}])
    ServiceAddresses.objects.create(data={"soils": "none"})
    Imagery.objects.create(address="https://photos.example.org/{z}/{x}/{y}.png", credit="An invented service")


def _screen_the_county() -> None:
    """This leaves a finished job with its result."""
    clerk = _client("Sample Clerk")
    structure = re.search(r'<option value="(\d+\|[^"]+)"', clerk.get("/maps/screening/").text)
    assert "Acres held" in clerk.get("/maps/screening/", {"of": structure[1]}, follow=True).text


def _client(name: str):
    from django.test import Client

    client = Client(SERVER_NAME="localhost")
    assert client.login(username=name, password=PASSWORD), f"{name} cannot sign in"
    return client


def reading() -> dict[str, object]:
    """Verdicts and balances are worked out anew, as of the day on which the office was last changed."""
    from django.utils.timezone import localdate

    from barnsite.office.cases.models import Case, IssuedPaper, Profile
    from barnsite.office.contracts import funds
    from barnsite.office.contracts.models import Contract, DraftVersion, Rate
    from barnsite.office.maps.models import CountyLayer
    from barnsite.office.staff.models import Account, LoggedChange
    from barnsite.office.year.models import Inquiry

    day, client = localdate(LoggedChange.objects.latest("pk").at), _client("Sample Administrator")
    allocations = funds.allocations()
    return {
        "accounts": {account.username: account.role for account in Account.objects.all()},
        "cases": {case.name: _case(case, day, client) for case in Case.objects.order_by("pk")},
        "contracts": {each.number: _contract(each, day, client) for each in Contract.objects.order_by("pk")},
        "funds": {
            f"{pot.year} {pot.fund}": [allocations[pot].cents, balance.committed.cents, balance.paid.cents]
            for pot, balance in funds.totals().items()
        },
        "ordinances": [_visited(profile, client) for profile in Profile.objects.order_by("pk")],
        "layers": [_visited(layer, client) for layer in CountyLayer.objects.order_by("pk")],
        "rates": Rate.objects.count(),
        "changes": LoggedChange.objects.count(),
        "issued": {f"{paper.case.name}: {paper}": _digest(paper.file) for paper in IssuedPaper.objects.all()},
        "drafts": [version.data["landowner"]["name"] for version in DraftVersion.objects.all()],
        "inquiries": [_visited(inquiry, client) for inquiry in Inquiry.objects.order_by("pk")],
        "settings": _settings(),
    }


def _settings() -> dict[str, object]:
    from barnsite.office import checked_law
    from barnsite.office.contracts import policy
    from barnsite.office.fetching.models import ServiceAddresses
    from barnsite.office.maps.models import Imagery

    return {
        "funds": policy.fund_terms(),
        "checked law": checked_law.office_checks(),
        "services": [each.data for each in ServiceAddresses.objects.all()],
        "imagery": [each.address for each in Imagery.objects.all()],
    }


def _case(case, day: date, client) -> dict[str, object]:
    from barnsite.office.cases.revisions import assess_application

    _visited(case, client)
    reviews = [assess_application(revision.data, day) for revision in case.revisions.order_by("number")]
    return {
        "status": case.status,
        "frozen": case.frozen,
        "mapped": "site" in case.latest.data,
        "verdicts": " ".join(review.verdict for review in reviews),
        "animal_units": str(reviews[-1].review.figures["animal_units"]),
        "decisions": [f"{each.outcome}: {each.review['verdict']}" for each in case.decisions.all()],
        "attachments": _attachments(case),
    }


def _contract(contract, day: date, client) -> dict[str, object]:
    from barnsite.office.assessing import assess
    from barnsite.office.contracts.records import Record, standing_of

    _visited(contract, client)
    record = Record.of(contract)
    return {
        "verdict": str(assess(record.data, day).verdict),
        "events": " ".join(event.type for event in record.events),
        "paid_cents": standing_of(record.document).paid.cents,
        "attachments": _attachments(contract),
    }


def _attachments(owner) -> dict[str, str]:
    return {each.name: _digest(each.file) for each in owner.attachments.all()}


def _digest(file: str) -> str:
    from barnsite.office.store import path

    return hashlib.sha256(path(file).read_bytes()).hexdigest()


def _visited(record, client) -> str:
    assert client.get(record.get_absolute_url()).status_code == 200, f"the page of {record} does not open"
    return str(record)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["store"]:
            store()
        case ["read", folder]:
            startup.open_office(Path(folder))
            print(json.dumps(reading()))
        case _:
            sys.exit(__doc__)
