"""Inquiries, with their visits, practices and scoring."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("contracts", "0002_practice_balance")]

    operations = [
        migrations.CreateModel(
            name="Criterion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField(db_collation="NOCASE", unique=True)),
                ("guidance", models.TextField()),
                ("most", models.PositiveIntegerField()),
            ],
            options={"verbose_name_plural": "criteria", "ordering": ("pk",)},
        ),
        migrations.CreateModel(
            name="Inquiry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("terms", models.JSONField()),
                ("contact", models.TextField()),
                ("received_on", models.DateField()),
                ("year", models.PositiveIntegerField()),
                ("scores", models.JSONField(default=dict)),
                (
                    "status",
                    models.TextField(
                        choices=[
                            ("open", "Open"),
                            ("approved", "Approved"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="open",
                    ),
                ),
                ("decided_on", models.DateField(null=True)),
                ("decision_note", models.TextField()),
                ("as_decided", models.JSONField(null=True)),
                ("token", models.TextField(null=True, unique=True)),
                (
                    "draft",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="inquiry",
                        to="contracts.contract",
                    ),
                ),
            ],
            options={"verbose_name_plural": "inquiries"},
        ),
        migrations.CreateModel(
            name="ProposedPractice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("data", models.JSONField()),
                ("items", models.JSONField(default=list)),
                ("unit_cents", models.PositiveBigIntegerField(null=True)),
                ("top_ups", models.JSONField(default=list)),
                ("token", models.TextField(null=True, unique=True)),
                (
                    "inquiry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="practices", to="year.inquiry"
                    ),
                ),
            ],
            options={"ordering": ("pk",)},
        ),
        migrations.CreateModel(
            name="SiteVisit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("date", models.DateField()),
                ("visitor", models.TextField()),
                ("notes", models.TextField()),
                ("token", models.TextField(null=True, unique=True)),
                (
                    "inquiry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="visits", to="year.inquiry"
                    ),
                ),
            ],
            options={"ordering": ("date", "pk")},
        ),
    ]
