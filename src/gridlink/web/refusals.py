"""Gives every refusal one body: {"detail": "one sentence", "code": "its_cause", "values": {…}}."""

import json
import re
from collections.abc import Mapping
from reprlib import repr as brief
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.link.errors import IllegalMoveError

_LONGEST_DETAIL = 500
_LONGEST_VALUE = 200
_MOST_ITEMS = 20
_DEEPEST_VALUE = 3
# How Pydantic names each form of a field that has several.
_FORM = re.compile(r"(constrained-)?(bool|int|float|str)|.*\]")
# The framework's own refusals. Any other is of a body that it could not read.
_CODE_OF_STATUS = {404: "not_found", 405: "wrong_method"}


class RequestRefusedError(HTTPException):
    """A refusal with a status of its own. FastAPI lets no other kind of error out of reading a body."""

    def __init__(self, status: int, error: GridlinkError, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(status, str(error), headers)
        self.error = error

    def response(self) -> Response:
        return refusal(self.status_code, self.error, self.headers)


def install(app: FastAPI) -> None:
    @app.exception_handler(GridlinkError)
    async def refuse_input(_: Request, error: GridlinkError) -> Response:
        return refusal(413 if isinstance(error, LimitError) else 422, error)

    @app.exception_handler(RequestValidationError)
    async def refuse_form(_: Request, error: RequestValidationError) -> Response:
        # Of a field's several forms, the one that was meant fails deepest.
        return refusal(422, _form_error(max(error.errors(), key=lambda problem: len(problem["loc"]))))

    @app.exception_handler(HTTPException)
    async def refuse_request(_: Request, error: HTTPException) -> Response:
        if isinstance(error, RequestRefusedError):
            return error.response()
        code = _CODE_OF_STATUS.get(error.status_code, "unreadable_body")
        return refusal(error.status_code, GridlinkError(error.detail, code), error.headers)


def refusal(status: int, error: GridlinkError, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps(refusal_body(error)), status, headers, media_type="application/json")


def refusal_body(error: GridlinkError) -> dict[str, Any]:
    body = error.to_json()
    body["detail"] = _valid(body["detail"], _LONGEST_DETAIL)
    body["values"] = {name: bounded(value) for name, value in body["values"].items()}
    if isinstance(error, IllegalMoveError):
        body["reason"] = error.reason
    return body


def bounded(value: Any, depth: int = _DEEPEST_VALUE) -> Any:
    """A value may quote the request. It must stay short, and be one that any JSON parser reads exactly."""
    if isinstance(value, list | tuple) and depth:
        return [bounded(item, depth - 1) for item in value[:_MOST_ITEMS]]
    if value is None or (isinstance(value, int | float) and abs(value) < 2**53):
        return value
    return _valid(value if isinstance(value, str) else brief(value), _LONGEST_VALUE)


def _valid(text: str, length: int) -> str:
    """Half of a surrogate pair is spelled out."""
    return text[:length].encode(errors="backslashreplace").decode()[:length]


def _form_error(problem: Mapping[str, Any]) -> GridlinkError:
    if problem["type"] == "json_invalid":
        cause = str(problem.get("ctx", {}).get("error", problem["msg"]))
        return GridlinkError(f"the body is not JSON: {cause}", "bad_json", cause=cause)
    if isinstance(problem.get("input"), bytes):
        message = "the body must be JSON, sent with Content-Type: application/json"
        return GridlinkError(message, "wrong_content_type")
    code = {"missing": "missing_field", "extra_forbidden": "unknown_field"}.get(problem["type"], "bad_field")
    parts = [str(part) for part in problem["loc"] if part not in ("body", "query")]
    field = ".".join(part for part in parts if code == "unknown_field" or not _FORM.fullmatch(part)) or "body"
    return GridlinkError(problem["msg"], code, cause=problem["msg"]).within(field, field=field)
