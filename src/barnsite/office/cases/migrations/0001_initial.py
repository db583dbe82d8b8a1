import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Case",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(default=0)),
                ("frozen", models.BooleanField(default=False)),
                ("updated_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("name", models.TextField()),
                ("county", models.TextField()),
                ("authorities", models.TextField()),
                ("animal_units", models.TextField()),
                (
                    "status",
                    models.TextField(
                        choices=[
                            ("draft", "Draft"),
                            ("filed", "Filed"),
                            ("complete", "Under review"),
                            ("approved", "Approved"),
                            ("denied", "Denied"),
                            ("appealed", "On appeal"),
                            ("reversed", "Reversed"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="draft",
                    ),
                ),
                ("verdict", models.TextField()),
                ("search_text", models.TextField()),
                ("reviewed_with", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("data", models.JSONField()),
                ("number", models.PositiveIntegerField(default=1)),
                ("name", models.TextField()),
                ("verdict", models.TextField()),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={"ordering": ("name", "pk")},
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file", models.TextField()),
                ("name", models.TextField()),
                ("description", models.TextField()),
                ("size", models.PositiveBigIntegerField()),
                ("by", models.TextField()),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attachments", to="cases.case"
                    ),
                ),
            ],
            options={"ordering": ("pk",)},
        ),
        migrations.CreateModel(
            name="Deadline",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("due", models.DateField(db_index=True)),
                ("title", models.TextField()),
                ("who", models.TextField()),
                ("cite", models.TextField()),
                ("provisional", models.BooleanField()),
                ("lapses", models.BooleanField()),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deadlines", to="cases.case"
                    ),
                ),
            ],
            options={"ordering": ("due", "pk")},
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("data", models.JSONField()),
                ("note", models.TextField()),
                ("verdict", models.TextField()),
                ("by", models.TextField()),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="cases.case"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "outcome",
                    models.TextField(
                        choices=[
                            ("draft", "Draft"),
                            ("filed", "Filed"),
                            ("complete", "Under review"),
                            ("approved", "Approved"),
                            ("denied", "Denied"),
                            ("appealed", "On appeal"),
                            ("reversed", "Reversed"),
                            ("withdrawn", "Withdrawn"),
                        ]
                    ),
                ),
                ("authority", models.TextField()),
                ("decided_on", models.DateField()),
                ("review", models.JSONField()),
                ("file", models.TextField()),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="decisions", to="cases.case"
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="cases.revision"
                    ),
                ),
            ],
            options={"ordering": ("pk",)},
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("case", "number"), name="one_revision_a_number"),
        ),
    ]
