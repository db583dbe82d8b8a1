"""With this folder on PYTHONPATH, an office that a test starts is guarded too, and so are its workers."""

import sys

from hosts import guarding

sys.addaudithook(guarding(sys.exit))
