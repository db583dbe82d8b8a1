"""Runs jobs in real workers, in the office that is named, and prints what became of them."""

import json
import sys
import time
from pathlib import Path


def until(job, holds):
    while not holds(job):
        time.sleep(0.05)
        job.refresh_from_db()
    return job


def main(folder):
    from barnsite.office import startup

    startup.open_office(folder)
    from barnsite.office.jobs import workers
    from barnsite.office.jobs.models import Job, JobState
    from tests.office.jobs import samples

    def start(kind, **arguments):
        return kind.start("A trial", arguments, by="", back="/")

    with workers.working():
        endless = until(start(samples.endless), lambda job: "details" in job.progress)
        dying, next_one = start(samples.dying), start(samples.letters, word="pit")
        Job.objects.filter(pk=endless.pk).end(JobState.CANCELLED)
        until(next_one, lambda job: not job.is_active)
        left = until(start(samples.endless), lambda job: job.state == "running")
    with workers.working():
        states = [Job.objects.get(pk=job.pk).state for job in (endless, dying, next_one, left)]
    print(json.dumps({"states": states, "progress": endless.progress}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
