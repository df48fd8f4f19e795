"""Takes the comments and spaces out of the client's own code, which a phone must fetch before it can play.

It relies on the formatter: every statement ends with a semicolon, and a division has a space after its slash.
"""

import re

import regex

_NOT_CODE = regex.compile(
    r"""
    //[^\n]* | /\*.*?\*/
    | (?<literal>
        "(?: \\. | [^"\\] )*+"
        | '(?: \\. | [^'\\] )*+'
        | `(?: \\. | \$(?<braces> \{ (?: (?&literal) | (?&braces) | [^}] )*+ \} ) | [^`] )*+`
        | /(?!=?\s) (?: \\. | \[(?: \\. | [^]\\] )*+\] | [^/\n] )++ /
    )
    """,
    regex.VERBOSE | regex.DOTALL,
)
# Any space but one that keeps two tokens from joining.
_NEEDLESS_SPACE = re.compile(r" (?!(?<=[\w$#] )[\w$#]|(?<=\+ )\+|(?<=- )-|(?<=\d )\.)")
_STYLE_COMMENT = regex.compile(r"/\*.*?\*/", regex.DOTALL)
_STYLE_GAP = regex.compile(r'("[^"]*")|\s*([{};,])\s*|(:)\s+')


def squeezed_script(code: str) -> str:
    literals = []

    def set_aside(found: regex.Match[str]) -> str:
        if not found["literal"]:
            return " "
        literals.append(found[0])
        return '"'

    spaced = " ".join(_NOT_CODE.sub(set_aside, code).split())
    between = _NEEDLESS_SPACE.sub("", spaced).split('"')
    return "".join(text + literal for text, literal in zip(between, [*literals, ""], strict=True))


def squeezed_styles(styles: str) -> str:
    return _STYLE_GAP.sub(
        lambda found: found[1] or found[2] or found[3], _STYLE_COMMENT.sub("", styles).strip()
    )
