"""Ties each copy of an ordinance to the office's by identity, and starts each ordinance's history."""

from collections import defaultdict
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models

from barnsite.core.words import fold


def tie_by_name(apps: Apps, schema_editor: object) -> None:
    """Release 0.1.0 went by name. Of several ordinances with one name, a copy is tied to the one that it equals."""
    named, tie = defaultdict[str, list[Any]](list), apps.get_model("cases", "Tie")
    for profile in apps.get_model("cases", "Profile").objects.exclude(name=""):
        named[fold(profile.name)].append(profile)
    for revision in apps.get_model("cases", "Revision").objects.iterator():
        copies = revision.data.get("ordinance")
        for position, copy in enumerate(copies if isinstance(copies, list) else ()):
            namesakes = named[fold(str(copy.get("name", "")))]
            equals = [each for each in namesakes if each.data | {"format": ""} == copy | {"format": ""}]
            if len(found := equals or namesakes) == 1:
                tie.objects.create(revision=revision, position=position, profile=found[0])


def start_histories(apps: Apps, schema_editor: object) -> None:
    version = apps.get_model("cases", "ProfileVersion")
    for profile in apps.get_model("cases", "Profile").objects.all():
        version.objects.create(profile=profile, data=profile.data, saved_at=profile.updated_at)


def withdraw_mended_checks(apps: Apps, schema_editor: object) -> None:
    """Release 0.1.0 kept offering a check of recalled law after its case had mended or removed it."""
    ever, last = defaultdict[int, list[object]](list), dict[int, list[object]]()
    revisions = apps.get_model("cases", "Revision").objects.order_by("number")
    for case, checks in revisions.values_list("case", "data__confirmations__confirmed").iterator():
        last[case] = list(map(_claim, checks)) if isinstance(checks, list) else []
        ever[case] += (claim for claim in last[case] if claim not in ever[case])
    dropped = [claim for case, claims in ever.items() for claim in claims if claim not in last[case]]
    for offer in apps.get_model("office", "CheckedLaw").objects.all():
        if _claim(offer.data) in dropped:
            offer.delete()


def _claim(check: dict[str, object]) -> list[object]:
    return [check.get(key) for key in ("id", "value", "wording")]


def _belongs_to(model: str, related_name: str) -> Any:
    return models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name=related_name, to=model)


def _id() -> Any:
    return models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


class Migration(migrations.Migration):
    dependencies = (("cases", "0002_whole_record"), ("office", "0001_initial"))

    operations = (
        migrations.CreateModel(
            name="ProfileVersion",
            fields=[
                ("id", _id()),
                ("data", models.JSONField()),
                ("by", models.TextField()),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("profile", _belongs_to("cases.profile", "versions")),
            ],
            options={"ordering": ("-pk",)},
        ),
        migrations.CreateModel(
            name="Tie",
            fields=[
                ("id", _id()),
                ("position", models.PositiveIntegerField()),
                ("profile", _belongs_to("cases.profile", "ties")),
                ("revision", _belongs_to("cases.revision", "ties")),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("revision", "position"), name="one_tie_a_copy")]},
        ),
        migrations.RunPython(tie_by_name),
        migrations.RunPython(start_histories),
        migrations.RunPython(withdraw_mended_checks),
    )
