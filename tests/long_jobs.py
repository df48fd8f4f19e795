"""Helpers for the tests of pack, check and survey."""

import json
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
from command_line import gridlink


def colliding_recipe(count):
    """`count` ordinary levels between two stages of tiny ones, whose deals often collide."""
    tiny = '[[stage]]\nsize = "2x4"\ncopies = 2\ncount = 20\n'
    return f'ratings = false\n{tiny}[[stage]]\nsize = "8x18"\ncount = {count}\n{tiny}'


def made(recipe, *options):
    """The levels of the pack for this recipe, which is left in the current folder as levels.jsonl."""
    Path("levels.toml").write_text(recipe, encoding="utf-8")
    result = gridlink("pack", "levels.toml", *options)
    assert result.status == 0, result.err
    return levels_in("levels.jsonl")


def levels_in(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def wait_until(condition, process=None):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        assert process is None or process.poll() is None, process.communicate()
        time.sleep(0.01)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def running(command, **options):
    """A process in a group of its own, which does not outlive the block."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    with subprocess.Popen(list(map(str, command)), start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()
