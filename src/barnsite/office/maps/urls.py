from django.urls import path

from barnsite.office.maps import plans, screening, views
from barnsite.office.maps.layers import views as layers

app_name = "maps"
urlpatterns = [
    path("cases/<int:pk>/map/", views.page, name="case"),
    path("cases/<int:pk>/map/state/", views.state, name="state"),
    path("cases/<int:pk>/map/preview/", views.preview, name="preview"),
    path("cases/<int:pk>/map/edit/", views.edit, name="edit"),
    path("cases/<int:pk>/map/fixes/", views.fixes, name="fixes"),
    path("cases/<int:pk>/map/parcels/", views.parcels, name="parcels"),
    path("cases/<int:pk>/fixes/", plans.page, name="plan"),
    path("cases/<int:pk>/fixes/area.<slug:ending>", plans.file, name="plan_file"),
    path("maps/screening/", screening.page, name="screening"),
    path("maps/screening/holdings.<slug:ending>", screening.file, name="screening_file"),
    path("maps/", layers.layers, name="layers"),
    path("maps/upload/", layers.upload, name="upload"),
    path("maps/layers/<int:pk>/", layers.layer, name="layer"),
    path("maps/layers/<int:pk>/remove/", layers.remove, name="remove"),
    path("maps/imagery/", layers.imagery, name="imagery"),
]
