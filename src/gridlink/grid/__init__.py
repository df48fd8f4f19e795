"""What linking and picking share: cells, errors, seeds and search limits."""
