import django.db.models.deletion
from django.db import migrations, models


def allow_undoing(table: str) -> migrations.RunSQL:
    """A later migration that rebuilds the table must make its trigger again in this form."""
    drop = f"DROP TRIGGER {table}_no_delete"
    create = f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table}"
    unless = (
        f"WHEN NOT EXISTS (SELECT 1 FROM imports_removal WHERE \"table\" = '{table}' AND OLD.id BETWEEN first AND last)"
    )
    refuse = "BEGIN SELECT RAISE(ABORT, 'The ledger is append-only.'); END"
    return migrations.RunSQL([drop, f"{create} {unless} {refuse}"], [drop, f"{create} {refuse}"])


class Migration(migrations.Migration):
    initial = True

    dependencies = [("contracts", "0002_practice_balance")]

    operations = [
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "record",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="batch",
                        serialize=False,
                        to="contracts.import",
                    ),
                ),
                ("keys", models.JSONField()),
                ("drafts", models.JSONField()),
                ("undone_at", models.DateTimeField(null=True)),
                ("undone_by", models.TextField()),
            ],
            options={"verbose_name_plural": "batches"},
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                ("table", models.TextField(primary_key=True, serialize=False)),
                ("first", models.BigIntegerField()),
                ("last", models.BigIntegerField()),
            ],
        ),
        *map(allow_undoing, ("contracts_terms", "contracts_event", "contracts_allocation")),
    ]
