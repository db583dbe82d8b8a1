"""Long work that nobody has to wait for.

`kinds.job` declares a kind of job and starts one. The queue is django-tasks' table in the office's database, and
`workers` keeps a process at work on each lane of it, so that heavy work slows no page and can be stopped at once.
"""
