"""What the lab page asks of the engine. These calls serve that page alone, and may change with it."""
