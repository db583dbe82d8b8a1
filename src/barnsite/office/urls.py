from django.urls import include, path

urlpatterns = [
    path("", include("barnsite.office.cases.urls")),
    path("", include("barnsite.office.maps.urls")),
    path("", include("barnsite.office.fetching.urls")),
    path("", include("barnsite.office.contracts.urls")),
    path("", include("barnsite.office.year.urls")),
    path("", include("barnsite.office.imports.urls")),
    path("", include("barnsite.office.jobs.urls")),
    path("", include("barnsite.office.staff.urls")),
    path("", include("barnsite.office.manual.urls")),
]
