"""The sample office's ordinances and cases, dated so that their deadlines are always near."""

from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from barnsite.files.documents.loading import load_data
from barnsite.files.yaml.reading import read_yaml
from barnsite.office import store
from barnsite.office.cases.events import recording
from barnsite.office.cases.profiles import new_profile
from barnsite.office.cases.revisions import open_case
from barnsite.office.forms.canonical import canonical
from barnsite.office.paths import Data
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.ordinance import Ordinance


def fill() -> None:
    samples = read_yaml(Path(__file__).with_name("samples.yaml")).data
    for ordinance in samples["ordinances"]:
        new_profile(canonical(load_data(ordinance | {"format": Ordinance.FORMAT}, store.folder())))
    for application in samples["applications"]:
        _open(application | {"format": Application.FORMAT})


def _open(sample: Data) -> None:
    today = timezone.localdate()
    events = [event | {"date": str(today - timedelta(int(event["date"])))} for event in sample.pop("events", ())]
    case = open_case(canonical(load_data(sample, store.folder())), note="Started")
    for event in events:
        recording(case, event).save(case.number)
