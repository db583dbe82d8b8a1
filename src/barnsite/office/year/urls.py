from django.urls import include, path

from barnsite.office.year.views import inquiry, land, listing, parts, ranking, year_end

_OF_AN_INQUIRY = [
    path("", inquiry.show, name="inquiry"),
    path("details/", inquiry.details, name="details"),
    path("map/", land.of_inquiry, name="inquiry_map"),
    path("visits/new/", parts.visit, name="new_visit"),
    path("visits/<int:number>/", parts.visit, name="visit"),
    path("practices/new/", parts.practice, name="new_practice"),
    path("practices/<int:number>/", parts.practice, name="practice"),
    path("remove/", parts.remove, name="remove"),
    path("estimate.pdf", inquiry.paper, name="estimate_paper"),
    path("score/", inquiry.score, name="score"),
    path("decision/", inquiry.decide, name="decide"),
    path("reopen/", inquiry.reopen, name="reopen"),
    path("delete/", inquiry.delete, name="delete"),
]

app_name = "year"
urlpatterns = [
    path("inquiries/", listing.show, name="inquiries"),
    path("inquiries/new/", inquiry.details, name="new"),
    path("inquiries/ranking/", ranking.show, name="ranking"),
    path("inquiries/ranking.pdf", ranking.paper, name="ranking_paper"),
    path("inquiries/scoring/", ranking.scoring, name="scoring"),
    path("inquiries/<int:pk>/", include(_OF_AN_INQUIRY)),
    path("year-end/", year_end.show, name="end"),
    path("year-end/year.xlsx", year_end.workbook, name="workbook"),
    path("cost-share/contracts/<int:pk>/map/", land.of_contract, name="contract_map"),
]
