"""Asking a service, within limits of time and size. Every failure becomes a `ServiceError` in plain words."""

import json
import ssl
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Self, TypeVar
from urllib.parse import urlencode

import httpx
import truststore
from shapely.errors import ShapelyError

from barnsite import __version__
from barnsite.core.limits import MEGABYTE
from barnsite.core.parsers import parse_text
from barnsite.sources import limits

_Reply = TypeVar("_Reply")

_LONGEST_ADDRESS = 2_000
"""Servers refuse a longer one, so its parameters are posted."""
_REDIRECTS = 3
_BUSY = (429, 500, 502, 503, 504)
_GONE = (400, 404, 410)
_NEEDS_A_SIGN_IN = (401, 403, 498, 499)
_NO_PROXY = {"all://127.0.0.1": None, "all://localhost": None}


class ServiceError(Exception):
    """A service did not give what was asked. The message is a whole sentence."""

    def __init__(self, message: str, *, may_pass: bool = False, has_moved: bool = False) -> None:
        super().__init__(message)
        self.may_pass = may_pass
        """Whether asking again might work."""
        self.has_moved = has_moved
        """Whether the address seems to be wrong."""


class NotMappedError(ServiceError):
    """The service works, and has nothing for this place, where a whole layer would have something."""


@dataclass(frozen=True, slots=True)
class Patience:
    silent_seconds: float = 45
    """FEMA's flood service can take 30 seconds to begin."""
    reply_seconds: float = 120
    pauses_seconds: tuple[float, ...] = (0.5, 2)
    """Before each further try."""


USUAL_PATIENCE = Patience()


class Client:
    """Uses the system's proxies and certificates. Several threads may share one."""

    def __init__(self, patience: Patience | None = None) -> None:
        self._patience = patience or USUAL_PATIENCE
        self._http = httpx.Client(
            verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            timeout=self._patience.silent_seconds,
            headers={"User-Agent": f"barnsite/{__version__}"},
            mounts=_NO_PROXY,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def content(self, address: str, query: Mapping[str, object], most_bytes: int = limits.ANSWER_BYTES) -> bytes:
        return self._patiently(lambda: self._read(self._asking(address, query), most_bytes))

    def json(self, address: str, query: Mapping[str, object], most_bytes: int = limits.ANSWER_BYTES) -> Any:
        return self._patiently(lambda: _parsed(self._read(self._asking(address, query), most_bytes)))

    def post_json(self, address: str, body: Mapping[str, object], most_bytes: int) -> Any:
        return self._patiently(lambda: _parsed(self._read(self._request("POST", address, json=body), most_bytes)))

    def _patiently(self, ask: Callable[[], _Reply]) -> _Reply:
        for pause in self._patience.pauses_seconds:
            try:
                return ask()
            except ServiceError as error:
                if not error.may_pass:
                    raise
            time.sleep(pause)
        return ask()

    def _asking(self, address: str, query: Mapping[str, object]) -> httpx.Request:
        parameters = {name: str(value) for name, value in query.items()}
        if len(address) + len(urlencode(parameters)) < _LONGEST_ADDRESS:
            return self._request("GET", address, params=parameters)
        return self._request("POST", address, data=parameters)

    def _request(self, method: str, address: str, **sent: Any) -> httpx.Request:
        try:
            return self._http.build_request(method, address, **sent)
        except (httpx.InvalidURL, UnicodeError):
            raise ServiceError("Its address is not a valid web address.", has_moved=True) from None

    def _read(self, request: httpx.Request, most_bytes: int) -> bytes:
        try:
            for _ in range(_REDIRECTS + 1):
                with closing(self._http.send(request, stream=True)) as response:
                    if response.next_request is None:
                        return self._body(response, most_bytes)
                    request = _on_the_same_host(request, response.next_request)
        except httpx.TimeoutException:
            raise ServiceError("It did not answer in time.") from None
        except httpx.ConnectError as error:
            message = (
                f"It could not be reached ({shown(error)}). Check the internet connection. "
                "If that works, ask whoever runs your network about its proxy and certificates."
            )
            raise ServiceError(message, may_pass=True) from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):
            raise ServiceError("Its reply was cut off or damaged.", may_pass=True) from None
        raise ServiceError("It keeps sending barnsite on to another address.", has_moved=True)

    def _body(self, response: httpx.Response, most_bytes: int) -> bytes:
        if not response.is_success:
            raise _refusal(response.status_code, response.reason_phrase)
        body, deadline = bytearray(), time.monotonic() + self._patience.reply_seconds
        for piece in response.iter_bytes():
            body += piece
            if len(body) > most_bytes:
                raise ServiceError(f"Its reply is over the limit of {most_bytes // MEGABYTE} MB.")
            if time.monotonic() > deadline:
                raise ServiceError("It did not finish its reply in time.")
        return bytes(body)


def first_to_answer(addresses: Sequence[str], ask: Callable[[str], _Reply]) -> _Reply:
    for address in addresses[:-1]:
        with suppress(ServiceError):
            return ask(address)
    return ask(addresses[-1])


@contextmanager
def unexpected_replies() -> Iterator[None]:
    """A reply is not trusted to have the documented form. One that lacks it is the service's failure, not a crash."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError, ShapelyError):
        raise ServiceError("Its reply is not in the form that this kind of service gives.", has_moved=True) from None


def shown(said: object) -> str:
    """A service's own words, short and on one line."""
    return " ".join(as_text(said, 120).split())


def as_text(said: object, longest: int) -> str:
    """JSON can spell half a character, which no file or database would take."""
    whole = "" if isinstance(said, dict | list) else str(said)
    return parse_text(whole[:longest].encode(errors="replace").decode())


def _on_the_same_host(asked: httpx.Request, redirected: httpx.Request) -> httpx.Request:
    """Only the host that the user was told of may learn the place, and never over a less private connection."""
    before, after = asked.url, redirected.url
    upgraded = (before.scheme, after.scheme, after.port) == ("http", "https", None)
    if after.host != before.host or not (upgraded or (after.scheme, after.port) == (before.scheme, before.port)):
        raise ServiceError(
            f"It has moved to {shown(after.netloc.decode())}, and barnsite did not follow it there.", has_moved=True
        )
    return redirected


def _parsed(body: bytes) -> Any:
    try:
        reply = json.loads(body, parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        if body.lstrip()[:1] == b"<":
            raise ServiceError(
                "It sent a web page in place of data. The service may have closed, or your network may be blocking it."
            ) from None
        raise ServiceError("Its reply was cut off or damaged.", may_pass=True) from None
    error = reply.get("error") if isinstance(reply, dict) else None
    if isinstance(error, dict):  # ArcGIS sends its errors with the status 200
        raise _refusal(error.get("code"), error.get("message"))
    return reply


def _refusal(code: object, said: object) -> ServiceError:
    if code in _NEEDS_A_SIGN_IN:
        return ServiceError("It asks for a sign-in, so it may no longer be public.", has_moved=True)
    message = f"It answered with error {shown(code)}: {shown(said).rstrip('.')}."
    return ServiceError(message, may_pass=code in _BUSY, has_moved=code in _GONE)
