"""Storage that really refuses, for processes that the tests start."""

import os
import shutil

import psutil
import pytest

_IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
# Put before a command. Root would otherwise write to read-only files.
OBEYING_PERMISSIONS = (
    ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if _IS_ROOT else []
)

needs_permissions = pytest.mark.skipif(
    os.name == "nt" or (_IS_ROOT and not shutil.which("setpriv")), reason="permissions would not hold"
)
needs_size_limits = pytest.mark.skipif(
    not hasattr(psutil.Process, "rlimit"), reason="no way to limit another process's files"
)


def limit_file_size(process, size):
    """As on a full disk, the process can write no file past `size` bytes. None lifts the limit."""
    running = psutil.Process(process.pid)
    _, ceiling = running.rlimit(psutil.RLIMIT_FSIZE)
    running.rlimit(psutil.RLIMIT_FSIZE, (ceiling if size is None else size, ceiling))
