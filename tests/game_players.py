"""Players for the game's tests: one that speaks HTTP, and one that taps a page."""

from playwright.sync_api import expect
from serving import PATIENCE_SECONDS

BASIC_ROWS = ["a", "ka", "sa", "ta", "na", "ha", "ma", "ya", "ra", "wa"]
WORDS = "ねこ\tcat\nいぬ\tdog\nとり\tbird\nさかな\tfish\nともだち\tfriend"
# Taking the two 1s that touch in the top row loses: the rest then cross.
TRAP = [[1, 1, -1, 3, 3], [1, 2, -1, -1, -1], [2, 1, -1, 4, 4]]
# For a wait on the server, whose first call of a kernel may have to compile it.
PATIENT = {"timeout": PATIENCE_SECONDS * 1000}


class Table:
    """What both players can work out from the server's view of a game."""

    game: dict

    def tiles(self):
        return [tile for row in self.game["layout"] for tile in row if tile > 0]

    def card(self, tile):
        return self.game["tiles"][tile - 1][0]

    def side(self, tile):
        return self.game["tiles"][tile - 1][1]

    def key(self, tile):
        return self.game["cards"][self.card(tile)]["key"]

    def legal(self):
        return [tuple(move["pair"]) for move in self.game["moves"]]

    def opposites(self):
        tiles = self.tiles()
        return [(a, b) for a in tiles for b in tiles if a < b and self.side(a) != self.side(b)]

    def wrong_pair(self):
        return next((a, b) for a, b in self.opposites() if self.card(a) != self.card(b))

    def blocked_pair(self):
        legal = {frozenset(pair) for pair in self.legal()}
        return next(
            (a, b) for a, b in self.opposites() if self.card(a) == self.card(b) and {a, b} not in legal
        )


class Player(Table):
    """`client` is an httpx client, or FastAPI's test client, with cookies of its own."""

    def __init__(self, client):
        self.client = client
        self.game = self.get("session")["game"]

    def get(self, path, **params):
        return self.client.get(f"/api/game/{path}", params=params).raise_for_status().json()

    def post(self, path, **body):
        return self.client.post(f"/api/game/{path}", json=body)

    def start(self, **wish):
        self.game = self.post("round", **wish).raise_for_status().json()
        return self

    def deal(self, **options):
        return self.start(options=options)

    def open_board(self, grid, **rules):
        token = self.post("boards", board={"grid": grid, "rules": rules}).raise_for_status().json()["token"]
        return self.start(board=token)

    def send(self, action, **more):
        return self.post(action, **{"round": self.game["round"], "revision": self.game["revision"], **more})

    def act(self, action, **more):
        answer = self.send(action, **more).raise_for_status().json()
        self.game |= answer
        return answer

    def move(self, pair, **more):
        return self.act("move", pair=pair, **more)["result"]

    def finish(self):
        """Wins with no hint."""
        while self.tiles():
            if self.legal():
                assert self.move(self.legal()[0]) == "matched"
            else:
                self.act("shuffle")
        return self.game["summary"]

    def save_deck(self, words=WORDS, **how):
        response = self.client.post("/api/game/decks", content=words.encode(), params=how)
        return response.raise_for_status().json()["id"]

    def export(self):
        return self.client.get("/api/game/export").raise_for_status().content


class PagePlayer(Table):
    """Reads the legal moves from the server, and makes them by clicking."""

    def __init__(self, page, server, path="/"):
        self.page, self.url = page, server.url
        page.context.set_default_timeout(**PATIENT)
        page.goto(self.url + path)
        self.settle()

    def settle(self):
        """Waits for the server to catch up. A click marks the stage busy before it returns."""
        expect(self.page.locator("#stage")).to_have_attribute("aria-busy", "false", **PATIENT)
        self.game = self.page.request.get(f"{self.url}/api/game/session").json()["game"]
        return self

    def api(self, path, body):
        response = self.page.request.post(f"{self.url}/api/game/{path}", data=body)
        assert response.ok, response.text()
        return response.json()

    def start(self, **wish):
        self.api("round", wish)
        self.page.reload()
        return self.settle()

    def open_board(self, grid, **rules):
        self.page.goto(self.url + self.api("boards", {"board": {"grid": grid, "rules": rules}})["url"])
        return self.settle()

    def plan(self):
        return [step["pair"] for step in self.api("solution", {"round": self.game["round"]})["steps"]]

    def choose(self, *labels):
        self.page.click("#study")
        for label in labels:
            self.page.get_by_label(label, exact=True).check()
        self.page.click("#start")
        return self.settle()

    def tile(self, tile):
        return self.page.locator(f'.tile[data-tile="{tile}"]')

    def tap(self, *tiles):
        for tile in tiles:
            self.tile(tile).click()

    def finish(self):
        while self.tiles():
            if self.legal():
                self.tap(*self.legal()[0])
            else:
                self.page.click("#shuffle")
            self.settle()
        expect(self.page.locator(".summary")).to_be_visible()

    def await_font(self):
        """Text changes its size, and tiles refit theirs, when the kana font arrives."""
        self.page.evaluate("""async () => {
            await document.fonts.load('1em "Klee One"');
            await document.fonts.ready;
            await new Promise(requestAnimationFrame);
        }""")
        return self

    def on_page(self):
        return sorted(self.page.locator(".tile").evaluate_all("all => all.map((tile) => +tile.dataset.tile)"))
