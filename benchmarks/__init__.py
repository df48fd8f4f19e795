"""Times gridlink through each interface. See docs/performance.md."""
