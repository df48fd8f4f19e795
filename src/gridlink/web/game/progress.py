"""A learner's records: in sync with a device, and as a progress file."""

from datetime import date

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from gridlink.learn.store.progress_file import export_progress, import_progress
from gridlink.learn.store.sync import sync
from gridlink.web.game.session import LearnerId, OpenStore, milliseconds_now, private
from gridlink.web.game.uploads import answer_upload
from gridlink.web.refusals import bounded, refusal_body
from gridlink.web.workers import Lane

router = APIRouter()


@router.post("/sync")
async def sync_(request: Request, learner: LearnerId, store: OpenStore) -> Response:
    def merge(body: memoryview) -> Response:
        answer = sync(store, learner, body)
        refused = [
            {"kind": bounded(kind), "id": bounded(record_id)} | refusal_body(error)
            for kind, record_id, error in answer.refused
        ]
        return private(answer._asdict() | {"refused": refused, "now": milliseconds_now()})

    return await answer_upload(request, merge, Lane.SYNCS)


@router.get("/export")
async def export(learner: LearnerId, store: OpenStore) -> Response:
    headers = {
        "content-disposition": f'attachment; filename="gridlink-progress-{date.today()}.json"',
        "cache-control": "no-store",
    }
    return StreamingResponse(export_progress(store, learner), media_type="application/json", headers=headers)


@router.post("/import")
async def import_(request: Request, learner: LearnerId, store: OpenStore) -> Response:
    def add(body: memoryview) -> Response:
        return private(import_progress(store, learner, body)._asdict())

    return await answer_upload(request, add, Lane.FILES)
