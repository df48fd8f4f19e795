"""Turns bad input into a 4xx whose body is {"detail": "one sentence"}."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from gridlink.grid.errors import GridlinkError, LimitError
from gridlink.link.errors import IllegalMoveError

_LONGEST_DETAIL = 500


def install(app: FastAPI) -> None:
    @app.exception_handler(GridlinkError)
    async def refuse_input(_: Request, error: GridlinkError) -> Response:
        return refusal(413 if isinstance(error, LimitError) else 422, str(error))

    @app.exception_handler(IllegalMoveError)
    async def refuse_move(_: Request, error: IllegalMoveError) -> Response:
        return refusal(422, str(error), reason=error.reason)

    @app.exception_handler(RequestValidationError)
    async def refuse_form(_: Request, error: RequestValidationError) -> Response:
        return refusal(422, _sentence(error.errors()[0]))


def refusal(status: int, detail: str, **more: Any) -> Response:
    # Escaped to ASCII: the sentence may quote input that is not valid Unicode.
    body = json.dumps({"detail": detail[:_LONGEST_DETAIL], **more})
    return Response(body, status, media_type="application/json")


def _sentence(problem: Mapping[str, Any]) -> str:
    if problem["type"] == "json_invalid":
        return f"the body is not JSON: {problem.get('ctx', {}).get('error', problem['msg'])}"
    if isinstance(problem.get("input"), bytes):
        return "the body must be JSON, sent with Content-Type: application/json"
    place = [str(part) for part in problem["loc"] if part not in ("body", "query")]
    return f"{'.'.join(place) or 'body'}: {problem['msg']}"
