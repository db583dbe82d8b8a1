"""Adds the history of a contract's terms as they are typed."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("contracts", "0003_policy_and_upkeep"),)

    operations = (
        migrations.CreateModel(
            name="DraftVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("data", models.JSONField()),
                ("by", models.TextField()),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                (
                    "contract",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="draft_versions",
                        to="contracts.contract",
                    ),
                ),
            ],
            options={"ordering": ("-pk",)},
        ),
    )
