from django.urls import URLPattern, URLResolver, include, path

from barnsite.office.contracts.views import (
    answers,
    contract,
    estimate,
    events,
    fund_terms,
    funds,
    hardship,
    history,
    imports,
    listing,
    maintenance,
    overview,
    papers,
    rates,
    signing,
    terms,
)

STAFF_ONLY = frozenset(
    {"hardship", "hardship_event", "hardship_attach", "hardship_attachment", "hardship_paper"}
    | {"terms", "history", "signing", "correct", "confirm", "event", "answers", "import"}
)
"""The routes that can tell of a landowner's hardship. No other does, to anybody."""

_CONFIDENTIAL = {"confidential": True}
_OF_A_CONTRACT = [
    path("", contract.show, name="contract"),
    path("terms/", terms.edit, name="terms"),
    path("terms/correct/", terms.correct, name="correct"),
    path("terms/discard/", terms.discard, name="discard"),
    path("terms/history/", history.show, name="history"),
    path("signing/", signing.correct, name="signing"),
    path("confirm/", terms.confirm, name="confirm"),
    path("enter/<slug:type>/", events.enter, name="event"),
    path("entries/<int:entry>/answers/", answers.give, name="answers"),
    path("papers/", papers.show, name="papers"),
    path("papers/<slug:name>.<slug:file_format>", papers.paper, name="paper"),
    path("attachments/", papers.attach, name="attach"),
    path("attachments/<int:attachment>/", papers.attachment, name="attachment"),
    path("hardship/", hardship.show, name="hardship"),
    path("hardship/invalidated/", events.enter_invalidation, name="hardship_event"),
    path("hardship/papers/<slug:name>.<slug:file_format>", papers.paper, _CONFIDENTIAL, name="hardship_paper"),
    path("hardship/attachments/", papers.attach, _CONFIDENTIAL, name="hardship_attach"),
    path("hardship/attachments/<int:attachment>/", papers.attachment, _CONFIDENTIAL, name="hardship_attachment"),
]
_OF_THE_COUNTY: list[URLPattern | URLResolver] = [
    path("", overview.show, name="overview"),
    path("ledger.xlsx", overview.workbook, name="workbook"),
    path("estimate/", estimate.show, name="estimate"),
    path("estimate/contract/", estimate.start_contract, name="from_estimate"),
    path("contracts/", listing.show, name="list"),
    path("contracts/new/", terms.new, name="new"),
    path("contracts/<int:pk>/", include(_OF_A_CONTRACT)),
    path("funds/", funds.show, name="funds"),
    path("funds/terms/", fund_terms.show, name="fund_terms"),
    path("maintenance/", maintenance.show, name="maintenance"),
    path("rates/", rates.show, name="rates"),
    path("import/", imports.show, name="import"),
    path("import/<uuid:pk>/", imports.kept, name="import"),
    path("import/blank.xlsx", imports.blank_workbook, name="blank_workbook"),
]

app_name = "contracts"
urlpatterns = [path("cost-share/", include(_OF_THE_COUNTY))]
