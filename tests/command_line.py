"""Runs `gridlink`, in this process or in one of its own."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from gridlink.cli.main import run

COMMAND = [sys.executable, "-m", "gridlink"]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


def gridlink(*arguments, stdin=""):
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline=""), io.StringIO()
    source = io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", source):
        status = run(list(map(str, arguments)))
    out.flush()
    return Result(status, out.buffer.getvalue().decode(), err.getvalue())


def gridlink_process(*arguments, stdin="", **environment):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin.encode(),
        capture_output=True,
        env=os.environ | environment,
        check=False,
    )
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())
