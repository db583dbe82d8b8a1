import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def forbid(action: str, table: str) -> migrations.RunSQL:
    """SQLite drops a trigger with its table, so a later migration that rebuilds the table must make it again."""
    name, message = f"{table}_no_{action.lower()}", "The ledger is append-only."
    create = f"CREATE TRIGGER {name} BEFORE {action} ON {table} BEGIN SELECT RAISE(ABORT, '{message}'); END"
    return migrations.RunSQL([create], [f"DROP TRIGGER {name}"])


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Allocation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("by", models.TextField()),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("year", models.PositiveIntegerField()),
                ("fund", models.TextField()),
                ("cents", models.PositiveBigIntegerField()),
                ("note", models.TextField()),
                ("token", models.TextField(null=True, unique=True)),
            ],
            options={"ordering": ("pk",)},
        ),
        migrations.CreateModel(
            name="Contract",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.TextField(db_collation="NOCASE", unique=True)),
                ("draft", models.JSONField(null=True)),
                ("version", models.PositiveIntegerField(default=1)),
                ("token", models.TextField(null=True, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("by", models.TextField()),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("files", models.JSONField()),
                ("settings", models.JSONField()),
                ("contracts", models.PositiveIntegerField()),
                ("events", models.PositiveIntegerField()),
                ("allocations", models.PositiveIntegerField()),
            ],
            options={"ordering": ("pk",)},
        ),
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "contract",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary",
                        serialize=False,
                        to="contracts.contract",
                    ),
                ),
                ("landowner", models.TextField()),
                ("practices", models.TextField()),
                ("search_text", models.TextField()),
                (
                    "stage",
                    models.TextField(
                        choices=[
                            ("draft", "Draft"),
                            ("open", "Under way"),
                            ("to_claim", "To claim"),
                            ("claimed", "Awaiting DATCP"),
                            ("maintenance", "In maintenance"),
                            ("ended", "Ended"),
                        ]
                    ),
                ),
                ("signed_on", models.DateField(null=True)),
                ("maintained_until", models.DateField(null=True)),
                ("committed", models.BigIntegerField()),
                ("paid", models.BigIntegerField()),
                ("awaits", models.TextField()),
                ("flags", models.PositiveIntegerField()),
                ("built_with", models.TextField()),
            ],
            options={"verbose_name_plural": "summaries"},
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("by", models.TextField()),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("file", models.TextField()),
                ("name", models.TextField()),
                ("description", models.TextField()),
                ("size", models.PositiveBigIntegerField()),
                ("confidential", models.BooleanField()),
                (
                    "contract",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attachments", to="contracts.contract"
                    ),
                ),
            ],
            options={"ordering": ("pk",)},
        ),
        migrations.CreateModel(
            name="Rate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("practice", models.TextField()),
                ("item", models.TextField(db_collation="NOCASE")),
                ("cents", models.PositiveBigIntegerField()),
                ("per", models.TextField()),
            ],
            options={
                "ordering": ("practice", "item"),
                "constraints": [models.UniqueConstraint(fields=("practice", "item"), name="one_rate_an_item")],
            },
        ),
        migrations.CreateModel(
            name="Terms",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("by", models.TextField()),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("data", models.JSONField()),
                ("reason", models.TextField()),
                (
                    "contract",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="terms", to="contracts.contract"
                    ),
                ),
            ],
            options={"verbose_name_plural": "terms", "ordering": ("pk",)},
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("by", models.TextField()),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("key", models.TextField()),
                ("type", models.TextField()),
                ("date", models.DateField()),
                ("practice", models.TextField()),
                ("cents", models.BigIntegerField(null=True)),
                ("details", models.JSONField()),
                ("imported", models.BooleanField(default=False)),
                ("token", models.TextField(null=True, unique=True)),
                (
                    "contract",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="events", to="contracts.contract"
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "constraints": [models.UniqueConstraint(fields=("contract", "key"), name="one_event_a_key")],
            },
        ),
        migrations.CreateModel(
            name="Holding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("practice", models.TextField()),
                ("name", models.TextField()),
                ("year", models.PositiveIntegerField()),
                ("fund", models.TextField()),
                ("committed", models.BigIntegerField()),
                ("paid", models.BigIntegerField()),
                ("claimed", models.BigIntegerField()),
                ("reimbursed", models.BigIntegerField()),
                ("extended", models.BigIntegerField()),
                ("unknown_awards", models.PositiveIntegerField()),
                ("claim_by", models.DateField()),
                ("installed_on", models.DateField(null=True)),
                ("awaits_certificate", models.BooleanField()),
                (
                    "contract",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="holdings", to="contracts.contract"
                    ),
                ),
            ],
            options={"indexes": [models.Index(fields=["year", "fund"], name="holdings_by_pot")]},
        ),
        *(
            forbid(action, f"contracts_{model}")
            for model in ("terms", "event", "allocation", "import")
            for action in ("UPDATE", "DELETE")
        ),
    ]
