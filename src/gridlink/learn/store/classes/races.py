"""Races. All of one is in the database, with the server's times, so a restart changes nothing."""

from typing import Any, Self

import orjson
from pydantic import BaseModel, model_validator

from gridlink.grid.errors import GridlinkError
from gridlink.learn.store.classes.access import as_teacher, note_change, pupil_of
from gridlink.learn.store.classes.assignments import Material, add_assignment, check_assignment
from gridlink.learn.store.classes.race_boards import Move, RaceBoard
from gridlink.learn.store.classes.standings import Played, put_standing
from gridlink.learn.store.database import Database
from gridlink.learn.store.folder import Store
from gridlink.limits import MAX_LOBBY_MINUTES, MAX_RACE_MINUTES

COUNTDOWN = 5000
PENALTY = 5000
_MINUTE = 60_000


class NewRace(BaseModel, extra="forbid"):
    title: str
    material: Material
    board: RaceBoard

    @model_validator(mode="after")
    def _of_its_cards(self) -> Self:
        if {card for card, _ in self.board.tiles} != set(range(len(self.material.keys))):
            raise ValueError("the board must show each of the cards, and no other")
        return self


def open_race(store: Store, learner: str, class_id: str, new: NewRace, now: int) -> None:
    own = {"ends": now + MAX_LOBBY_MINUTES * _MINUTE, "board": new.board.model_dump_json()}
    with as_teacher(store, learner, class_id) as database, store.room.taken_by(learner, database):
        database.run("UPDATE assignments SET ends = ? WHERE class = ? AND ends > ?", now, class_id, now)
        add_assignment(database, class_id, new.title, new.material, now, **own)


def start_race(store: Store, learner: str, class_id: str, race: str, now: int) -> None:
    """Starting it twice changes nothing."""
    with as_teacher(store, learner, class_id) as database:
        check_assignment(database, class_id, "race", race)
        if database.value("SELECT ends FROM assignments WHERE id = ?", race) <= now:
            raise GridlinkError("this race is over", "race_over")
        starts, sql = (
            now + COUNTDOWN,
            "UPDATE assignments SET starts = ?, ends = ? WHERE id = ? AND starts IS NULL",
        )
        database.run(sql, starts, starts + MAX_RACE_MINUTES * _MINUTE, race)


def end_race(store: Store, learner: str, class_id: str, race: str, now: int) -> None:
    with as_teacher(store, learner, class_id) as database:
        check_assignment(database, class_id, "race", race)
        database.run("UPDATE assignments SET ends = min(ends, ?) WHERE id = ?", now, race)


def race_summaries(database: Database, class_id: str, now: int) -> list[dict[str, Any]]:
    sql = """SELECT id, title, made AS opened, ends <= ? AS isOver,
            (SELECT count(*) FROM racers WHERE assignment = id) AS racers
        FROM assignments WHERE class = ? AND due IS NULL ORDER BY rowid DESC"""
    return [race | {"isOver": bool(race["isOver"])} for race in database.named_rows(sql, now, class_id)]


def take_moves(
    store: Store, learner: str, class_id: str, race: str, moves: list[Move], now: int
) -> list[Move]:
    """Enters the pupil, and keeps `moves` if they go on from those already kept. Gives the moves that stand.

    A finish is timed here. Moves that were held up still count after the end.
    """
    with (database := store.writer).transaction():
        pupil = pupil_of(database, learner, class_id)
        check_assignment(database, class_id, "race", race)
        [(starts, ends)] = database.run("SELECT starts, ends FROM assignments WHERE id = ?", race)
        text = database.value("SELECT moves FROM racers WHERE assignment = ? AND pupil = ?", race, pupil)
        kept = _moves(text or "[]")
        if text and (len(moves) <= len(kept) or moves[: len(kept)] != kept):
            return kept
        if not text and ends <= now:
            raise GridlinkError("this race is over", "race_over")
        if moves and (starts is None or min(now, ends) < starts):
            raise GridlinkError("this race has not started", "race_not_started")
        with store.room.taken_by(learner, database):
            _put_racer(database, race, pupil, moves, now)
        note_change(database, class_id)
    return moves


def _put_racer(database: Database, race: str, pupil: str, moves: list[Move], now: int) -> None:
    board = RaceBoard.model_validate_json(database.value("SELECT board FROM assignments WHERE id = ?", race))
    taken, confused = board.run_of(moves)
    wrong = {card for pair in confused for card in pair}
    right = {board.tiles[tile - 1][0] for tile, _ in taken} - wrong
    played = [Played(now, 0, [*right], [*wrong], [*set(confused)])] if moves else []
    put_standing(database, race, pupil, played)
    database.run(
        """INSERT INTO racers VALUES (?, ?, ?, ?, ?, NULL, ?) ON CONFLICT (assignment, pupil) DO UPDATE SET
        (done, wrong, finished, is_sound, moves) =
            (excluded.done, excluded.wrong, excluded.finished, NULL, excluded.moves)""",
        *(race, pupil, len(taken), len(confused), now if 2 * len(taken) == len(board.tiles) else None),
        orjson.dumps(moves).decode(),
    )


def move_results(database: Database, pupil: str, into: str) -> None:
    """Where both raced, the one who finished first, or else got further, stands."""
    sql = """SELECT pupil, moves, last FROM racers JOIN standings USING (assignment, pupil)
        WHERE assignment = ? AND pupil IN (?, ?)
        ORDER BY is_sound IS 0, racers.finished IS NULL, racers.finished, done DESC"""
    for (race,) in database.run("SELECT assignment FROM standings WHERE pupil = ?", pupil):
        for first, moves, time in database.run(sql, race, pupil, into)[:1]:
            if first == pupil:
                _put_racer(database, race, into, _moves(moves), time)


def replay_finishes(store: Store) -> None:
    """Judges every finish that is waiting. The database is free meanwhile."""
    sql = """SELECT class, id, pupil, board, moves FROM racers JOIN assignments ON id = assignment
        WHERE finished IS NOT NULL AND is_sound IS NULL"""
    verdicts = [
        (class_id, (RaceBoard.model_validate_json(board).is_cleared(_moves(moves)), race, pupil, moves))
        for class_id, race, pupil, board, moves in store.reader.run(sql)
    ]
    with (database := store.writer).transaction():
        for class_id, verdict in verdicts:
            sql = "UPDATE racers SET is_sound = ? WHERE assignment = ? AND pupil = ? AND moves = ?"
            database.run(sql, *verdict)
            note_change(database, class_id)


def _moves(text: str) -> list[Move]:
    return [(one, other) for one, other in orjson.loads(text)]
