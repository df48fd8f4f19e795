"""Every refusal has a sentence, a code and values, and the pages know only codes that exist."""

import ast
import json
import re
import sys
from pathlib import Path

import httpx
import pytest

import gridlink as gl
from gridlink.export.folders import CLIENT
from gridlink.learn.store.codes import new_code
from gridlink.web.game.session import COOKIE
from gridlink.web.refusals import refusal

BOARD = {"board": [[1, 1]]}
JSON = {"content-type": "application/json"}
# Python 3.14 parses this deep, and finds that the brackets never close.
TOO_DEEP = (422, "bad_json") if sys.version_info >= (3, 14) else (400, "unreadable_body")
LEARNER = {"cookie": f"{COOKIE}={new_code()}"}


@pytest.mark.parametrize(
    ("path", "body", "headers", "status", "code", "values"),
    [
        ("/nowhere", None, {}, 404, "not_found", {}),
        ("/static/missing.js", None, {}, 404, "not_found", {}),
        ("/api/v1/solve", None, {}, 405, "wrong_method", {}),
        ("/", None, {"host": "other.example"}, 400, "unknown_host", {}),
        ("/api/game/boards", BOARD, {"origin": "https://other.example"}, 403, "cross_site_write", {}),
        ("/api/game/boards", " " * 300_000, {}, 413, "request_too_large", {"limit": 262_144}),
        ("/api/game/export", None, {}, 401, "no_cookie", {}),
        ("/api/game/boards/gone", None, {}, 404, "dead_link", {}),
        ("/api/game/sync", {"protocol": 0}, LEARNER, 409, "old_page", {}),
        ("/api/game/sync", "{", LEARNER, 422, "bad_json", {}),
        (
            "/api/game/decks/preview?name=a.csv",
            'a,b\nc,"d',
            LEARNER,
            422,
            "unclosed_quote",
            {"file": "a.csv", "line": 2},
        ),
        (
            "/api/lab/read?encoding=ascii",
            "あ あ",
            {},
            422,
            "wrong_encoding",
            {"encoding": "ascii", "byte": 1},
        ),
        ("/api/lab/read", "a b\na b\nc", {}, 422, "ragged_table", {"line": 3, "cells": 1, "expected": 2}),
        ("/api/v1/solve", "[" * 10_000, {}, *TOO_DEEP, {}),
        ("/api/v1/solve", b"[\xff]", {}, 400, "unreadable_body", {}),
        ("/api/v1/solve", "{", {}, 422, "bad_json", {}),
        ("/api/v1/solve", BOARD, {"content-type": "text/plain"}, 422, "wrong_content_type", {}),
        ("/api/v1/solve", {}, {}, 422, "missing_field", {"field": "board"}),
        ("/api/v1/solve", BOARD | {"x" * 9000: 1}, {}, 422, "unknown_field", {"field": "x" * 200}),
        ("/api/v1/solve", BOARD | {"timeout": -1}, {}, 422, "bad_field", {"field": "timeout"}),
        ("/api/v1/deal", {"rows": 200, "cols": 300}, {}, 413, "too_many_cells", {"rows": 200, "cols": 300}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_has_its_code_and_values(server, path, body, headers, status, code, values):
    content = json.dumps(body) if isinstance(body, dict) else body
    method = "GET" if body is None else "POST"
    response = httpx.request(method, server.url + path, content=content, headers=JSON | headers)
    refused = response.json()
    assert refused.keys() == {"detail", "code", "values"}
    assert (response.status_code, refused["code"]) == (status, code)
    assert values.items() <= refused["values"].items()


def test_a_wrong_method_still_names_the_right_one(server):
    assert httpx.get(f"{server.url}/api/v1/solve").headers["allow"] == "POST"


def test_values_are_short_and_fit_any_json_parser():
    hard = {"text": "\ud800" * 9000, "huge": 10**400, "nan": float("nan"), "many": [(1, 2)] * 9000}
    body = refusal(422, gl.GridlinkError("\ud800" * 9000, "odd", count=3, **hard)).body
    refused = json.loads(body)
    assert len(json.dumps(refused, ensure_ascii=False, allow_nan=False).encode()) < 1500
    assert refused["values"]["count"] == 3 and refused["values"]["many"][0] == [1, 2]
    assert isinstance(refused["values"]["huge"], str)


def test_every_code_that_the_pages_translate_is_in_the_source():
    table = (CLIENT / "common" / "refusals-zh.js").read_text("utf-8").split("const SENTENCES = {")[1]
    translated = re.findall(r"^  (\w+):", table, re.M)
    constants = {
        node.value
        for path in Path(gl.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant)
    }
    of_the_core = re.findall(r"^  (\w+):", (CLIENT / "core" / "errors.js").read_text("utf-8"), re.M)
    for path in (CLIENT / "core").rglob("*.js"):
        of_the_core += re.findall(r'GameError\(\s*"(\w+)"', path.read_text("utf-8"))
    assert translated and sorted(set(translated).difference(constants, of_the_core)) == []
