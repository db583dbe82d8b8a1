from django.urls import path

from barnsite.office.maps import views
from barnsite.office.maps.layers import views as layers

app_name = "maps"
urlpatterns = [
    path("cases/<int:pk>/map/", views.page, name="case"),
    path("cases/<int:pk>/map/state/", views.state, name="state"),
    path("cases/<int:pk>/map/preview/", views.preview, name="preview"),
    path("cases/<int:pk>/map/edit/", views.edit, name="edit"),
    path("cases/<int:pk>/map/fixes/", views.fixes, name="fixes"),
    path("cases/<int:pk>/map/parcels/", views.parcels, name="parcels"),
    path("maps/", layers.layers, name="layers"),
    path("maps/upload/", layers.upload, name="upload"),
    path("maps/layers/<int:pk>/", layers.layer, name="layer"),
    path("maps/layers/<int:pk>/remove/", layers.remove, name="remove"),
    path("maps/imagery/", layers.imagery, name="imagery"),
]
