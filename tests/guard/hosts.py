"""No test may contact a real service."""

import socket


def guarding(refuse):
    """An audit hook. Python reports each look-up and connection to it before making it."""

    def hook(event, arguments):
        if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
            host = arguments[1][0]
        elif event == "socket.getaddrinfo":
            host = arguments[0]
        else:
            return
        is_this_machine = host in (None, "", "localhost", "::1", "::", "0.0.0.0", socket.gethostname())
        if not (is_this_machine or host.startswith("127.")):
            refuse(f"A test tried to reach {host}.")

    return hook
