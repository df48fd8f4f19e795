"""Reading and writing: tables, boards, shapes, level packs and SVG."""
