from django.urls import include, path

from barnsite.office.cases.views import (
    application,
    attachments,
    downloads,
    history,
    items,
    lists,
    ordinances,
    overview,
    permit,
    timeline,
)

_case = [
    path("", overview.overview, name="case"),
    path("reopen/", overview.reopen, name="reopen"),
    path("delete/", overview.delete, name="delete"),
    path("confirm/", application.confirm, name="confirm"),
    path("application/<slug:name>/", application.step, name="step"),
    path("application/<slug:name>/<int:position>/", application.step, name="step"),
    path("structures/add/", items.add_structure, name="add_structure"),
    path("structures/<int:position>/remove/", items.remove_structure, name="remove_structure"),
    path("structures/<int:position>/rename/", items.rename_structure, name="rename_structure"),
    path("ordinances/add/", items.add_ordinance, name="add_ordinance"),
    path("ordinances/<int:position>/", items.change_ordinance, name="change_ordinance"),
    path("timeline/", timeline.timeline, name="timeline"),
    path("timeline/<int:position>/remove/", timeline.remove_event, name="remove_event"),
    path("deadlines.ics", downloads.calendar, name="calendar"),
    path("papers/", downloads.papers, name="papers"),
    path("papers/<slug:name>.<slug:ending>", downloads.paper, name="paper"),
    path("application.zip", downloads.exchange, name="exchange"),
    path("record.zip", downloads.record, name="record"),
    path("decisions/<int:decision>/review.pdf", downloads.frozen_review, name="frozen_review"),
    path("attachments/", attachments.attachments, name="attachments"),
    path("attachments/<int:attachment>/", attachments.attachment, name="attachment"),
    path("attachments/<int:attachment>/remove/", attachments.remove_attachment, name="remove_attachment"),
    path("history/", history.history, name="history"),
    path("history/compare/", history.compare, name="compare"),
    path("history/<int:number>/application.zip", downloads.exchange, name="exchange"),
    path("history/<int:number>/restore/", history.restore, name="restore"),
]

app_name = "cases"
urlpatterns = [
    path("", permit.permit, name="permit"),
    path("apply/", permit.apply, name="apply"),
    path("cases/", lists.cases, name="list"),
    path("cases/new/", lists.new, name="new"),
    path("cases/import/", lists.import_case, name="import"),
    path("cases/<int:pk>/", include(_case)),
    path("deadlines/", lists.board, name="board"),
    path("ordinances/", ordinances.profiles, name="profiles"),
    path("ordinances/<int:pk>/", ordinances.profile, name="profile"),
    path("ordinances/<int:pk>/audit.pdf", ordinances.audit, name="audit"),
    path("ordinances/<int:pk>/ordinance.yaml", ordinances.export, name="export_profile"),
    path("ordinances/<int:pk>/delete/", ordinances.delete, name="delete_profile"),
]
