from django.urls import path

from barnsite.office.web import on_first_use

app_name = "maps"
urlpatterns = [
    path(route, on_first_use(f"{__package__}.{view}"), name=name)
    for route, view, name in (
        ("cases/<int:pk>/map/", "views.page", "case"),
        ("cases/<int:pk>/map/state/", "views.state", "state"),
        ("cases/<int:pk>/map/preview/", "views.preview", "preview"),
        ("cases/<int:pk>/map/edit/", "views.edit", "edit"),
        ("cases/<int:pk>/map/fixes/", "views.fixes", "fixes"),
        ("cases/<int:pk>/map/parcels/", "views.parcels", "parcels"),
        ("cases/<int:pk>/map/photo/", "backdrop.photo", "photo"),
        ("cases/<int:pk>/map/contours/", "backdrop.contours", "contours"),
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
