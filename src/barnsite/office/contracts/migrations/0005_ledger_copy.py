from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("contracts", "0004_draft_version"),)

    operations = (
        migrations.AddField("Summary", "in_ledger", models.JSONField(null=True)),
        migrations.RunSQL("UPDATE contracts_summary SET built_with = ''", migrations.RunSQL.noop),
    )
