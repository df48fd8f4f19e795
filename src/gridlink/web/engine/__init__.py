"""The engine over HTTP, under /api/v1/."""
