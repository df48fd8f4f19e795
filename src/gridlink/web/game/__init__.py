"""The game page's routes, under /api/game."""
