from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("maps", "0003_layers_for_fields")]

    operations = [
        migrations.AlterField(
            model_name="countylayer",
            name="role",
            field=models.TextField(
                choices=[
                    ("parcels", "Parcels"),
                    ("roads", "Roads"),
                    ("private_wells", "Private wells"),
                    ("community_wells", "Community wells"),
                    ("navigable_lakes", "Navigable lakes"),
                    ("navigable_streams", "Navigable streams"),
                    ("neighbors", "Homes and high-use buildings"),
                    ("wetlands", "Wetlands"),
                    ("floodplains", "Floodplains"),
                    ("conduits", "Sinkholes and other conduits"),
                ]
            ),
        )
    ]
