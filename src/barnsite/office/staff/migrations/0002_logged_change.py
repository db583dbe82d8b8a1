"""Renames the change log's model. Its table, and the triggers that guard it, stay as they are."""

from django.db import migrations, models

_ACTIONS = [(action, action) for action in ("Added", "Changed", "Removed", "Downloaded")]


class Migration(migrations.Migration):
    dependencies = (("staff", "0001_initial"),)

    operations = (
        migrations.AlterModelTable("Change", "staff_change"),
        migrations.RenameModel("Change", "LoggedChange"),
        migrations.AlterField("LoggedChange", "action", models.TextField(choices=_ACTIONS)),
    )
