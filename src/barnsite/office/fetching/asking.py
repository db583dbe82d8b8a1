"""Which services the office asks, and the proof that a user was told so."""

from collections.abc import Collection
from dataclasses import asdict

from django.http import HttpRequest

from barnsite.geo.services import Services
from barnsite.office.fetching.models import ServiceAddresses
from barnsite.office.paths import Data
from barnsite.office.recent import key_of
from barnsite.sources.directory import Directory, Service, directory, who_learns_the_place

NOT_TOLD = (
    "The services' addresses were changed after this page was shown. Nothing was asked. Please look at the list again."
)


def office_services() -> Directory:
    own = ServiceAddresses.objects.first()
    return directory(Services.model_validate(own.data) if own else None)


def only(services: Directory, keys: Collection[str]) -> Directory:
    return {key: service for key, service in services.items() if key in keys}


def notice(services: Directory) -> Data:
    """For `fetching/told.html`."""
    return {"hosts": who_learns_the_place(services), "seal": _seal(office_services())}


def was_told(request: HttpRequest) -> bool:
    """Whether a form came from a page that listed the services as they are now."""
    return request.POST.get("told") == _seal(office_services())


def _seal(services: Directory) -> str:
    return key_of([service.addresses for service in services.values()])


def as_arguments(services: Directory) -> Data:
    """A job asks just the addresses that its user was told of, whatever they are changed to while it waits."""
    return {key: asdict(service) | {"addresses": list(service.addresses)} for key, service in services.items()}


def from_arguments(services: Data) -> Directory:
    return {key: Service(**service | {"addresses": tuple(service["addresses"])}) for key, service in services.items()}
