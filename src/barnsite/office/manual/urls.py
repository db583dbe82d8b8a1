from django.urls import path

from barnsite.office.manual import views

app_name = "manual"
urlpatterns = [path("help/<path:name>", views.show, name="page")]
