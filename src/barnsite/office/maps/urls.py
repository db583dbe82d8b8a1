from collections.abc import Callable

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import path
from django.utils.module_loading import import_string


def _on_first_use(name: str) -> Callable[..., HttpResponseBase]:
    """These views load the GIS libraries, which starting or backing up an office should not wait for."""

    def view(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        response: HttpResponseBase = import_string(f"{__package__}.{name}")(request, **arguments)
        return response

    return view


app_name = "maps"
urlpatterns = [
    path(route, _on_first_use(view), name=name)
    for route, view, name in (
        ("cases/<int:pk>/map/", "views.page", "case"),
        ("cases/<int:pk>/map/state/", "views.state", "state"),
        ("cases/<int:pk>/map/preview/", "views.preview", "preview"),
        ("cases/<int:pk>/map/edit/", "views.edit", "edit"),
        ("cases/<int:pk>/map/fixes/", "views.fixes", "fixes"),
        ("cases/<int:pk>/map/parcels/", "views.parcels", "parcels"),
        ("cases/<int:pk>/fixes/", "plans.page", "plan"),
        ("cases/<int:pk>/fixes/area.<slug:ending>", "plans.file", "plan_file"),
        ("cases/<int:pk>/fixes/storage/<int:position>/", "sizing.page", "plan"),
        ("cases/<int:pk>/fixes/storage/<int:position>/place.<slug:ending>", "sizing.picture", "plan_file"),
        ("maps/", "layers.views.layers", "layers"),
        ("maps/upload/", "views.upload", "upload"),
        ("maps/layers/<int:pk>/", "layers.views.layer", "layer"),
        ("maps/layers/<int:pk>/picture.svg", "layers.views.picture", "layer_picture"),
        ("maps/layers/<int:pk>/remove/", "layers.views.remove", "remove"),
        ("maps/imagery/", "layers.views.imagery", "imagery"),
        ("maps/screening/", "screening.views.page", "screening"),
        ("maps/screening/holdings.<slug:ending>", "screening.views.file", "screening_file"),
        ("maps/screening/<uuid:pk>/", "screening.views.kept", "screening"),
        ("maps/screening/<uuid:pk>/holdings.<slug:ending>", "screening.views.kept_file", "screening_file"),
    )
]
