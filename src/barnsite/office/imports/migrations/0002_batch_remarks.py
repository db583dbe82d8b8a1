from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("imports", "0001_initial")]

    operations = [migrations.AddField("batch", "remarks", models.JSONField(default=dict))]
