"""The chart, the statistics, and the progress file."""

from datetime import date

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from gridlink.learn.braille import braille
from gridlink.learn.kana import LOOK_ALIKES, ROMANISATIONS, ROWS, Kana
from gridlink.learn.kana_study import SCRIPTS
from gridlink.learn.progress_file import export_progress, import_progress
from gridlink.learn.statistics import commonest_confusions, practice_by_day
from gridlink.link.rules import GRAVITIES
from gridlink.web.game.session import Player, private

router = APIRouter()


@router.get("/catalogue")
async def catalogue() -> Response:
    """Everything that can be chosen."""
    return private(
        {
            "rows": [
                {"id": name, "group": row[0].group, "kana": [*map(_kana, row)]} for name, row in ROWS.items()
            ],
            "lookAlikes": [
                {"id": group.id, "script": group.script, "text": group.text} for group in LOOK_ALIKES
            ],
            "modes": list(SCRIPTS),
            "gravities": GRAVITIES,
        }
    )


@router.get("/progress")
def progress(learner: Player, subject: str = "hiragana-katakana") -> Response:
    memories = learner.history.memories(subject)
    return private(
        {
            "cards": {
                key: {"mastery": memory.mastery, "successes": memory.successes, "mistakes": memory.mistakes}
                for key, memory in memories.items()
            },
            "confusions": commonest_confusions(memories),
            "practice": practice_by_day(learner.history.rounds()),
        }
    )


@router.get("/export")
def export(learner: Player) -> Response:
    headers = {
        "content-disposition": f'attachment; filename="gridlink-progress-{date.today()}.json"',
        "cache-control": "no-store",
    }
    return Response(export_progress(learner), media_type="application/json", headers=headers)


@router.post("/import")
async def import_(request: Request, learner: Player) -> Response:
    added = await run_in_threadpool(import_progress, learner, await request.body())
    return private(added._asdict())


def _kana(kana: Kana) -> dict[str, object]:
    return {
        "id": kana.id,
        "column": kana.column,
        "hiragana": kana.hiragana,
        "katakana": kana.katakana,
        "braille": braille(kana),
        "romaji": {system: kana.romaji(system) for system in ROMANISATIONS},
    }
