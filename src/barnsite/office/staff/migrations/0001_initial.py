import django.utils.timezone
from django.db import migrations, models


def guard_the_log(action: str) -> migrations.RunSQL:
    name, abort = f"staff_change_no_{action.lower()}", "RAISE(ABORT, 'The change log is append-only.')"
    return migrations.RunSQL([f"CREATE TRIGGER {name} BEFORE {action} ON staff_change BEGIN SELECT {abort}; END"])


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "username",
                    models.CharField(
                        db_collation="NOCASE",
                        error_messages={"unique": "There is an account of this name already."},
                        max_length=60,
                        unique=True,
                        verbose_name="name",
                    ),
                ),
                (
                    "role",
                    models.TextField(
                        choices=[("read-only", "Read-only"), ("staff", "Staff"), ("administrator", "Administrator")]
                    ),
                ),
                ("is_active", models.BooleanField(default=True)),
                ("password_is_temporary", models.BooleanField(default=False)),
            ],
            options={"ordering": ("-is_active", "username")},
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name_hash", models.TextField(db_index=True)),
                ("address", models.TextField(db_index=True)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("by", models.TextField()),
                ("action", models.TextField()),
                ("subject", models.TextField()),
                ("link", models.TextField()),
            ],
            options={"ordering": ("-pk",)},
        ),
        guard_the_log("UPDATE"),
        guard_the_log("DELETE"),
    ]
