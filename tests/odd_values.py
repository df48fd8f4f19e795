"""Spoils good JSON in seeded ways, for fuzzing. tests/core/odd-values.js does the same for the core."""

import json
from copy import deepcopy

_RAW = "raw:"  # marks JSON that Python would not write
ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 2, 0.5, 1.0, 2**31, 2**53, 2**63, -(2**63) - 1, 2**64, 10**400, 1e308),
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\ud800",
        "a\udfff",
        "\u202e",
        "🐈",
        "１",
        "1",
        "x" * 65,
        "x" * 3000,
        "__proto__",
    ),
    *("' OR 1=1 --", "0000-00-00", "9999-12-31", "2027-02-30", "9999-12-31T23:59:59-23:59"),
    *([], {}, [[]], [None], [0, 0], ["", ""], [["a", "a"]], {"": None}, {"\ud800": True}, {"\0": 1}),
    *(_RAW + text for text in ("NaN", "-Infinity", "1e999", "-0", "9" * 5000)),
    *(_RAW + "[" * depth + "]" * depth for depth in (70, 250, 900, 20_000)),
]


def places(value):
    """Each (container, key) in it. Of a list, only the ends."""
    keys = (
        value if isinstance(value, dict) else {0, len(value) - 1} if value and isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def spoilt(value, random, others=()):
    """The JSON of `value`, with a part replaced, dropped, doubled or added."""
    root = [json.loads(json.dumps(value))]
    holder, key = random.choice([*places(root)])
    odd = deepcopy(random.choice(others if others and random.random() < 0.2 else ODD_VALUES))
    how = "replace" if holder is root else random.choice(["replace"] * 6 + ["drop", "add"])
    if how == "replace":
        holder[key] = odd
    elif how == "drop":
        del holder[key]
    elif isinstance(holder, list):
        holder.append(holder[key])
    else:
        holder[odd if isinstance(odd, str) and not odd.startswith(_RAW) else "more"] = holder[key]
    text = json.dumps(root[0])
    if isinstance(odd, str) and odd.startswith(_RAW):
        text = text.replace(json.dumps(odd), odd.removeprefix(_RAW))
    return text.encode()


def garbled(data, random):
    """Bytes that are cut, or have a few changed."""
    place = random.randrange(len(data))
    patch = random.choice([b"", b"\0", b"\xff", b"\xed\xa0\x80", b'"', b"\\", b",", b"]", b"}", b"\n", b"[{"])
    return data[:place] + patch + data[random.choice([place, place + 1, len(data)]) :]
