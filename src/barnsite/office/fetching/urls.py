from django.urls import path

from barnsite.office.web import on_first_use

app_name = "fetching"
urlpatterns = [
    path(route, on_first_use(f"{__package__}.views.{view}"), name=name)
    for route, view, name in (
        ("cases/from-address/", "finding.find", "find"),
        ("cases/from-address/<int:pk>/", "finding.parcel", "parcel"),
        ("cases/<int:pk>/fetch/find/", "finding.find", "find"),
        ("cases/<int:pk>/fetch/", "farm.page", "case"),
        ("cases/<int:pk>/fetch/answers/", "farm.answers", "answers"),
        ("cases/<int:pk>/fetch/buildings/", "photo.buildings", "buildings"),
        ("cases/<int:pk>/fetch/check/", "photo.check", "check"),
        ("maps/county/", "county.page", "county"),
        ("maps/services/", "services.page", "services"),
    )
]
