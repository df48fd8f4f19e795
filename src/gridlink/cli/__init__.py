"""The `gridlink` command."""
