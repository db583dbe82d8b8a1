"""Adds the county's own terms, and more columns to the copies, which are filled at the next start."""

import django.utils.timezone
from django.db import migrations, models

_STAGES = [
    ("draft", "Draft"),
    ("open", "Under way"),
    ("to_claim", "To claim"),
    ("claimed", "Awaiting DATCP"),
    ("maintenance", "In maintenance"),
    ("to_settle", "To settle"),
    ("ended", "Ended"),
]


class Migration(migrations.Migration):
    dependencies = (("contracts", "0002_practice_balance"),)

    operations = (
        migrations.CreateModel(
            name="Policy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("by", models.TextField()),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("data", models.JSONField()),
            ],
            options={"verbose_name_plural": "policies", "ordering": ("pk",)},
        ),
        migrations.AlterField("Summary", "stage", models.TextField(choices=_STAGES)),
        migrations.AddField("PracticeBalance", "to_claim", models.BigIntegerField(default=0)),
        migrations.AddField("PracticeBalance", "owed_to_datcp", models.BigIntegerField(default=0)),
        migrations.AddField("PracticeBalance", "owed_by_landowner", models.BigIntegerField(default=0)),
        migrations.AddField("PracticeBalance", "unsettled", models.BooleanField(default=False)),
        migrations.AddField("PracticeBalance", "lacks_period", models.BooleanField(default=False)),
        migrations.AddField("PracticeBalance", "maintained_from", models.DateField(null=True)),
        migrations.AddField("PracticeBalance", "maintained_until", models.DateField(null=True)),
        migrations.AddField("PracticeBalance", "inspected_on", models.DateField(null=True)),
        migrations.AddField("PracticeBalance", "repair_by", models.DateField(null=True)),
        migrations.RunSQL("UPDATE contracts_summary SET built_with = ''", migrations.RunSQL.noop),
    )
