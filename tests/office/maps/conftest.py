import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from barnsite.office.cases.models import Case
from barnsite.office.maps.demo import fill_demo


class MapPage:
    """Sends what the map's script sends."""

    def __init__(self, client, case):
        self._client, self.pk, self.address = client, case.pk, f"/cases/{case.pk}/map/"

    @property
    def case(self):
        return Case.objects.get(pk=self.pk)

    @property
    def data(self):
        return self.case.latest.data

    def get(self, route, **fields):
        return self._client.get(f"{self.address}{route}/", fields).json()

    def send(self, edit, answered=200, **fields):
        response = self._client.post(f"{self.address}edit/", {"edit": edit, "base": self.case.number} | fields)
        assert response.status_code == answered, response.json()["message"]
        return response.json()

    def affirm(self, edit, **fields):
        """With yes to any question that it raises."""
        return self.send(edit, affirmed="yes", reason="The county surveyed it", **fields)

    def question(self, edit, **fields):
        """What is asked beside the map. Nothing may have been saved."""
        number = self.case.number
        asked = re.search(r'<form id="asked".*?</form>', self.send(edit, 422, **fields)["tools"], re.DOTALL)
        assert (bool(asked), self.case.number) == (True, number)
        return asked[0]

    def refused(self, edit, **fields):
        """The field and the message. Nothing may have been saved."""
        number = self.case.number
        answer = self.send(edit, 422, **fields)
        assert self.case.number == number
        return answer["field"], answer["message"]


@pytest.fixture
def map_of(client):
    return lambda case: MapPage(client, case)


@pytest.fixture
def upload(client):
    def send(role, *files, county="Vernon", **more):
        chosen = [SimpleUploadedFile(file.name, file.read_bytes()) for file in files]
        return client.post("/maps/upload/", {"county": county, "role": role, "upload": chosen} | more)

    return send


@pytest.fixture
def samples():
    fill_demo()
    return {case.name: case for case in Case.objects.all()}


@pytest.fixture
def hillside(samples, map_of):
    """Its pit is 240 ft from the north line, and its new barn 41.8 ft from the road."""
    return map_of(samples["Hillside Farm"])
