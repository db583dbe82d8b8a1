import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Imagery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address", models.TextField()),
                ("credit", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="CountyLayer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("county", models.TextField()),
                (
                    "role",
                    models.TextField(
                        choices=[
                            ("parcels", "Parcels"),
                            ("roads", "Roads"),
                            ("private_wells", "Private wells"),
                            ("community_wells", "Community wells"),
                            ("navigable_lakes", "Navigable lakes"),
                            ("navigable_streams", "Navigable streams"),
                            ("neighbors", "Homes and high-use buildings"),
                        ]
                    ),
                ),
                ("name", models.TextField()),
                ("block", models.JSONField()),
                ("columns", models.JSONField()),
                ("count", models.PositiveIntegerField()),
                ("bounds", models.JSONField(null=True)),
                ("ready", models.BooleanField(default=False)),
                ("by", models.TextField()),
                ("uploaded_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("county", "role", "ready"), name="one_layer_a_role")]
            },
        ),
    ]
