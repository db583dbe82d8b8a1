from django.urls import path
from django.views.generic import TemplateView

app_name = "cases"
urlpatterns = [
    path("", TemplateView.as_view(template_name="office/base.html"), name="home"),
    path("cases/", TemplateView.as_view(template_name="office/base.html"), name="list"),
    path("cases/<int:pk>/", TemplateView.as_view(template_name="office/base.html"), name="case"),
]
