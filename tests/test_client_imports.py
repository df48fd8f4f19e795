"""The JavaScript files import each other one way, and each is reached from an entry."""

import re
from graphlib import TopologicalSorter

from gridlink.export.folders import CLIENT

IMPORT = re.compile(r'(?:\bfrom |\bimport[ (])"(\.[^"]+)"')
JSDOC = re.compile(r"/\*\*.*?\*/", re.DOTALL)


def imported_by(path):
    code = JSDOC.sub("", path.read_text("utf-8"))
    return {(path.parent / name).resolve() for name in IMPORT.findall(code)}


IMPORTS = {path.resolve(): imported_by(path) for path in CLIENT.rglob("*.js")}
ENTRIES = """
    common/theme engine/load engine/load-game lab/main page/first page/main page/service-worker
    reference/reference wechat/page wechat/device/engine
"""


def test_no_files_import_each_other_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(IMPORTS)


def test_every_file_but_an_entry_is_imported():
    entries = {(CLIENT / f"{name}.js").resolve() for name in ENTRIES.split()}
    assert set(IMPORTS).difference(*IMPORTS.values()) <= entries
