from django.urls import path

from barnsite.office.imports import views

app_name = "imports"
urlpatterns = [path("cost-share/import/<int:pk>/undo/", views.undo, name="undo")]
