"""The rounds that one learner has played."""

from contextlib import suppress
from dataclasses import dataclass

from pydantic import BaseModel

from gridlink.learn.database import Database, StorageError, stored
from gridlink.learn.memory import Memory, RoundRecord, remember


class _Digest(BaseModel):
    """The memories that a subject's first `rounds` rounds add up to."""

    rounds: int = 0
    last_round: str = ""
    memories: dict[str, Memory] = {}


@dataclass(frozen=True)
class History:
    database: Database
    learner: str

    def add(self, record: RoundRecord) -> bool:
        """False if the round is here already."""
        row = (self.learner, record.id, record.subject, record.ended.timestamp(), record.model_dump_json())
        return bool(
            self.database.run("INSERT OR IGNORE INTO rounds VALUES (?, ?, ?, ?, ?) RETURNING 1", *row)
        )

    def rounds(self) -> list[RoundRecord]:
        rows = self.database.run(
            "SELECT record FROM rounds WHERE learner = ? ORDER BY ended, id", self.learner
        )
        return [stored(RoundRecord, text) for (text,) in rows]

    def memories(self, subject: str) -> dict[str, Memory]:
        text = self.database.value(
            "SELECT memories FROM memories WHERE learner = ? AND subject = ?", self.learner, subject
        )
        digest = stored(_Digest, text) if text else _Digest()
        fresh = self._rounds_from(subject, max(digest.rounds - 1, 0))
        if fresh and fresh[0].id == digest.last_round:
            del fresh[0]
        elif digest.rounds:
            # An import put rounds among those already counted.
            digest, fresh = _Digest(), self._rounds_from(subject, 0)
        for record in fresh:
            remember(digest.memories, record)
            digest.rounds, digest.last_round = digest.rounds + 1, record.id
        if fresh:
            # Progress can still be read when the disk is full.
            with suppress(StorageError):
                row = (self.learner, subject, digest.model_dump_json())
                self.database.run("REPLACE INTO memories VALUES (?, ?, ?)", *row)
        return digest.memories

    def _rounds_from(self, subject: str, first: int) -> list[RoundRecord]:
        sql = (
            "SELECT record FROM rounds WHERE learner = ? AND subject = ? ORDER BY ended, id LIMIT -1 OFFSET ?"
        )
        return [stored(RoundRecord, text) for (text,) in self.database.run(sql, self.learner, subject, first)]
