"""Adds issued papers, removed attachments, the list of permits and each deadline's safe day."""

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models


def list_every_case_again(apps: Apps, schema_editor: object) -> None:
    """The permits and the safe days are copies from each review, which the office then makes anew."""
    for case in apps.get_model("cases", "Case").objects.all():
        case.reviewed_with = ""
        case.save()


class Migration(migrations.Migration):
    dependencies = (("cases", "0001_initial"),)

    operations = (
        migrations.AddField(model_name="attachment", name="removed_at", field=models.DateTimeField(null=True)),
        migrations.AddField(model_name="attachment", name="removed_by", field=models.TextField(default="")),
        migrations.AddField(model_name="deadline", name="safe_day", field=models.DateField(null=True)),
        migrations.CreateModel(
            name="IssuedPaper",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.TextField()),
                ("event", models.TextField()),
                ("authority", models.TextField()),
                ("dated", models.DateField()),
                ("file", models.TextField()),
                ("accepted", models.JSONField(default=list)),
                ("by", models.TextField()),
                ("issued_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="papers", to="cases.case"
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="cases.revision"
                    ),
                ),
            ],
            options={"ordering": ("dated", "pk")},
        ),
        migrations.CreateModel(
            name="Permit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("authority", models.TextField()),
                ("approved_on", models.DateField()),
                ("animal_units", models.TextField()),
                ("conditions", models.JSONField()),
                ("remark", models.TextField()),
                ("start_by", models.DateField(null=True)),
                ("started_on", models.DateField(null=True)),
                ("inspected_on", models.DateField(null=True)),
                ("inspection", models.TextField()),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="permits", to="cases.case"
                    ),
                ),
            ],
            options={"ordering": ("-approved_on", "pk")},
        ),
        migrations.RunPython(list_every_case_again, migrations.RunPython.noop),
    )
