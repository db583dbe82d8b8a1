"""Whether a finding says that it turns on one of the project's readings."""

from barnsite.law.in_force import Law
from tests.support import TODAY


def turns_on(finding, reading):
    return Law("siting", TODAY).reading(reading) in finding.readings
