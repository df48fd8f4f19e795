import json
import os
import subprocess
import sys

START_AND_PLAY = """
import json, logging, sys
import gridlink as gl
from gridlink.web import warming

children, compiled = [], []
popen = warming.subprocess.Popen
warming.subprocess.Popen = lambda command, **named: children.append(command) or popen(command, **named)
warming.warm_first_board(lambda: None)
logging.getLogger("gridlink.compile").addHandler(recorder := logging.Handler())
recorder.emit = lambda record: compiled.append(record.getMessage())
if sys.argv[1] == "whole":
    warming.warm_the_rest()
    for gravity in ("none", "inward"):
        rules = gl.Rules(gravity=gravity)
        dealt = gl.deal(4, 6, sides=True, rules=rules, difficulty="easy", nearest=True, seed=1)
        board = dealt.board.play(*dealt.solution[0])
        gl.hint(board), gl.shuffle(board), dealt.board.shifts(*dealt.solution[0])
stages = [command[-1] for command in children if warming.__name__ in command]
print(json.dumps({"stages": stages, "compiled": compiled}))
"""


def test_children_fill_the_cache_once_even_after_a_first_run_that_was_cut_short(tmp_path):
    def start(extent):
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
        command = [sys.executable, "-c", START_AND_PLAY, extent]
        return json.loads(subprocess.check_output(command, env=environment, timeout=600))

    start("first board")
    assert start("whole") == {"stages": ["solver", "playouts", "gravity"], "compiled": []}
    assert start("whole") == {"stages": [], "compiled": []}
