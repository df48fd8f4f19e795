"""200 learners on one server, on loopback, bounded in count and time."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import random
from time import perf_counter
from typing import Any

from benchmarks.measuring import duration, megabytes, percentile, row, table
from benchmarks.serving import Client, Server, serving
from gridlink.link.dealer import plain_shuffles
from gridlink.web import warming

LEARNERS, SECONDS, SOAK_MOVES, SOAK_SECONDS = 200, 15, 100_000, 600


class Learner:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.game: dict[str, Any] = {"moves": []}

    async def ask_nothing(self) -> float:
        start = perf_counter()
        await self.client.call("/api/health")
        return perf_counter() - start

    async def move(self) -> float:
        while not self.game["moves"]:
            self.game = await self.client.call("/api/game/round", {})
        move, start = {"round": self.game["round"], "pair": self.game["moves"][0]["pair"]}, perf_counter()
        self.game = await self.client.call("/api/game/move", move)
        return perf_counter() - start

    async def is_stored(self) -> bool:
        stored = (await self.client.call("/api/game/session"))["game"]
        return bool(stored["layout"] == self.game["layout"])


def run(folder: Path) -> None:
    warming.warm_first_board(lambda: None)
    warming.warm_the_rest()  # or the server would compile during the lesson
    with serving(folder / "class") as server:
        asyncio.run(_lesson(server))


async def _lesson(server: Server) -> None:
    learners = [Learner(await Client.connect(server)) for _ in range(LEARNERS)]
    for number, learner in enumerate(learners):
        await learner.client.call("/api/game/session")
        for _ in range(1 + number % 10):  # so that their rounds end at different times
            await learner.move()
    table(
        f"{LEARNERS} learners, each asking once a second", "Load", "Empty endpoint, p95", "Move, p95", "Ratio"
    )
    await _compare("alone", learners)
    solving = asyncio.create_task(_solve_for_ever(await Client.connect(server)))
    await asyncio.sleep(2)
    await _compare("beside a long solve", learners)
    if solving.done():
        solving.result()
    solving.cancel()
    table("The server over many moves", "Moves", "Memory", "Games stored as last answered")
    await asyncio.sleep(6)
    async with asyncio.timeout(SOAK_SECONDS):
        for fifth in range(1, 6):
            for _ in range(SOAK_MOVES // 5 // LEARNERS):
                await asyncio.gather(*(learner.move() for learner in learners))
            stored = sum([await learner.is_stored() for learner in learners])
            row(
                f"{SOAK_MOVES * fifth // 5:,}",
                f"{megabytes(server.process):.0f} MB",
                f"{stored} of {LEARNERS}",
            )


async def _compare(name: str, learners: list[Learner]) -> None:
    empty = await _p95([learner.ask_nothing for learner in learners])
    move = await _p95([learner.move for learner in learners])
    row(name, duration(empty), duration(move), f"{move / empty:.1f} (target 5 or less)")


async def _p95(requests: list[Callable[[], Awaitable[float]]]) -> float:
    times: list[float] = []

    async def once_a_second(request: Callable[[], Awaitable[float]]) -> None:
        first = perf_counter() + random()
        for second in range(SECONDS):
            await asyncio.sleep(first + second - perf_counter())
            times.append(await request())

    await asyncio.gather(*map(once_a_second, requests))
    return percentile(times, 95)


async def _solve_for_ever(client: Client) -> None:
    """Until it is cancelled. A large shuffle under gravity is neither solved nor exhausted in time."""
    while True:
        [grid] = plain_shuffles(1, 40, 40)
        board = {"grid": grid.tolist(), "rules": {"gravity": "down", "max_turns": 3}}
        await client.call("/api/v1/solve", {"board": board, "timeout": 5})
