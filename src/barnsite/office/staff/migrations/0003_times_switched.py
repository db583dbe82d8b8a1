from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("staff", "0002_logged_change"),)

    operations = (migrations.AddField("Account", "times_switched", models.PositiveIntegerField(default=0)),)
