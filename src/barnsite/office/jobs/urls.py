from django.urls import path

from barnsite.office.jobs import change_log, views

app_name = "jobs"
urlpatterns = [
    path("jobs/", views.listing, name="list"),
    path("jobs/<uuid:pk>/", views.page, name="job"),
    path("jobs/<uuid:pk>/progress/", views.progress, name="progress"),
    path("jobs/<uuid:pk>/file/", views.file, name="file"),
    path("jobs/<uuid:pk>/cancel/", views.cancel, name="cancel"),
    path("jobs/<uuid:pk>/again/", views.again, name="again"),
    path("jobs/<uuid:pk>/dismiss/", views.dismiss, name="dismiss"),
    path("office/changes.xlsx", change_log.workbook, name="changes_workbook"),
]
