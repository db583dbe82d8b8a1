from django.contrib.auth.views import LogoutView
from django.urls import path

from barnsite.office.staff.views import backup, changes, people, restore, signing

app_name = "staff"
urlpatterns = [
    path("sign-in/", signing.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("password/", signing.password, name="password"),
    path("office/changes/", changes.listing, name="changes"),
    path("office/staff/", people.listing, name="accounts"),
    path("office/staff/new/", people.new, name="new_account"),
    path("office/staff/<int:pk>/", people.standing, name="account"),
    path("office/staff/<int:pk>/password/", people.reset_password, name="reset_password"),
    path("office/backup/", backup.backup, name="backup"),
    path("office/backup/folder/", backup.choose_folder, name="backup_folder"),
    path("office/backup/now/", backup.now, name="back_up_now"),
    path("office/backup/off/", backup.turn_off, name="backups_off"),
    path("office/backup/upload/", restore.upload, name="upload_backup"),
    path("office/backup/restore/", restore.restore, name="restore"),
]
