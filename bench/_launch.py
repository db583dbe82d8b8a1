"""Runs a command, and prints its exit status, seconds and peak megabytes.

A child's peak memory starts from its parent's, so the benchmarks, which hold much, start commands through this.
"""

import os
import subprocess
import sys
import time

start, megabytes = time.perf_counter(), 0.0
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
if hasattr(os, "wait4"):
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
print(process.wait(), time.perf_counter() - start, megabytes)
