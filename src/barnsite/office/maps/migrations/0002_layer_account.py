from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("maps", "0001_initial")]

    operations = [migrations.AddField(model_name="countylayer", name="account", field=models.JSONField(default=list))]
