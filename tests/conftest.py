from hypothesis import settings

pytest_plugins = ["serving"]

# The same examples on every run, and no deadline, since a first call may compile.
settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")
