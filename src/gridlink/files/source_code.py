"""Arrays as a program declares them, turned into JSON line for line, so that errors keep their place."""

import json
import re

from gridlink.grid.errors import GridlinkError

_COMMENT = r"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|\#\ [^\n]*+"
_DECLARATION = (
    r"(?:export\ default|return|[A-Za-z_$][\w$.:<>\[\]\ ]{0,100}+=)\s*+(?:new\ [\w\[\],]++\s*+)?(?=[\[{])"
)
# A label may hold = and brackets, so the bracket must follow a space or open a list of numbers or strings.
_LIST = r"""[\[{\s]++(?:-?\d++,[-\d,\s]*+[\]}"']|['"][^'"\n]*+['"][,:])"""
_SOURCE = re.compile(rf"(?:\s++|{_COMMENT})*+{_DECLARATION}(?:(?<=\s)|{_LIST})")
_TOKEN = re.compile(
    rf"""(?P<string>"(?:[^"\\\n]|\\.)*+"?)
    | '(?P<quoted>[^'\\\n]*+)'
    | (?P<skipped>{_COMMENT} | ^[ \t]*+{_DECLARATION} | ; | \ as\ const\b | ,(?=(?:\s++|{_COMMENT})*+[\]}}]))
    | (?P<key>\b[A-Za-z_]\w*+)(?=\s*+:)""",
    re.VERBOSE | re.MULTILINE,
)
# Where a row of an array starts, in any language. Labels in quotes and comments are passed over.
_ROW_START = re.compile(
    r"""["](?:[^"\\\n]|\\.)*+"?|//[^\n]*+"""
    r"""|(?P<row>(?:[\[{(]|[\]})]\s*+,)\s*+[\[{(]\s*+(?:-?\d++|"\w*+"|'\w*+')\s*+,)"""
)
_SEARCHED_LENGTH = 20_000
_BRACES = str.maketrans("{}", "[]")


def is_source(text: str) -> bool:
    return bool(_SOURCE.match(text))


def refuse_other_source(text: str) -> None:
    """Split at its commas, such code would pass for a board with labels like "np.array([[1"."""
    for token in _ROW_START.finditer(text, 0, _SEARCHED_LENGTH):
        if token["row"]:
            cause = "this is code round an array; keep only the rows, as in [[1, 2], [2, 1]]"
            line = text.count("\n", 0, token.start()) + 1
            raise GridlinkError(cause, "bad_json", cause=cause).within(f"line {line}", line=line)


def source_as_json(text: str) -> str:
    text = _TOKEN.sub(_as_json, text)
    # With no key anywhere, the braces are the arrays of C, Java or Lua.
    return text if re.search(r'"\s*+:', text) else text.translate(_BRACES)


def _as_json(token: re.Match[str]) -> str:
    if token["skipped"]:
        return re.sub(".", " ", token[0])
    return token["string"] or json.dumps(token["key"] or token["quoted"])
