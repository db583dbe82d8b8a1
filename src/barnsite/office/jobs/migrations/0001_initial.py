import uuid

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("kind", models.TextField()),
                ("arguments", models.JSONField()),
                ("key", models.TextField(db_index=True)),
                ("title", models.TextField()),
                ("back", models.TextField()),
                ("for_staff", models.BooleanField()),
                ("by", models.TextField()),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("kept_until", models.DateTimeField()),
                (
                    "state",
                    models.TextField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                            ("interrupted", "Interrupted"),
                        ],
                        default="waiting",
                    ),
                ),
                ("progress", models.JSONField(default=dict)),
                ("result", models.JSONField(default=dict)),
                ("stored_problems", models.JSONField(default=list)),
                ("ended_at", models.DateTimeField(null=True)),
                ("cancelled_by", models.TextField()),
                ("needs_telling", models.BooleanField(default=False)),
            ],
            options={"ordering": ["-asked_at"]},
        )
    ]
