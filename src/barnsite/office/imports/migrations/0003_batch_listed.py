from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("imports", "0002_batch_remarks")]

    operations = [migrations.AddField("batch", "listed", models.JSONField(default=list))]
