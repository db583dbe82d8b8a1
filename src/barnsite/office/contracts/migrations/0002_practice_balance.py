"""Gives a model a new name. Its table stays as it is."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("contracts", "0001_initial"),)

    operations = (
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Holding", "PracticeBalance"),
                migrations.AlterModelTable("PracticeBalance", "contracts_holding"),
                migrations.AlterField(
                    "PracticeBalance",
                    "contract",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="practice_balances",
                        to="contracts.contract",
                    ),
                ),
            ]
        ),
    )
