"""Random regions, paths and partitions on a board of any objects."""
