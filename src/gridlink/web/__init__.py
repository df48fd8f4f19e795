"""The server: the game, the lab and the HTTP API."""
