import socket

import pytest
from waitress.server import create_server

from barnsite.core.errors import InputError
from barnsite.office.serving import LOOPBACK, listen


def test_nothing_shares_the_port_of_an_office():
    listener = listen(LOOPBACK, 0)
    server = create_server(lambda *request: [], sockets=[listener], threads=0)
    try:
        with pytest.raises(InputError, match="Choose another with --port"):
            listen(*listener.getsockname())
        with socket.socket() as other:
            other.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            with pytest.raises(OSError):
                other.bind(listener.getsockname())
    finally:
        server.close()


def test_an_office_does_not_join_a_program_that_would_share_its_port():
    with socket.socket() as other:
        other.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        other.bind((LOOPBACK, 0))
        other.listen()
        with pytest.raises(InputError, match="cannot be used"):
            listen(*other.getsockname())


def test_an_office_starts_again_at_once_on_its_port():
    with listen(LOOPBACK, 0) as first, socket.create_connection(place := first.getsockname()):
        first.accept()[0].close()
    with listen(*place) as second:
        assert second.getsockname() == place
