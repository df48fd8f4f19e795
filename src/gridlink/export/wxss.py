"""The page's style sheets as WXSS, which is safest selecting by class alone, and has no SVG.

So `h2` becomes `.el-h2`, `#play` is `.id-play`, `[data-iced]` is `.is-iced`, and
`[data-side="1"]` is `.side-1`. `attr(data-height)` is the variable `--height`.
"""

import re
from base64 import b64encode
from collections.abc import Iterator
from urllib.parse import quote

import regex

from gridlink.export.folders import CLIENT

_RULE = regex.compile(r"(?<head>[^{}]+)(?<block>\{(?<body>(?:[^{}]++|(?&block))*+)\})")
_NOT_ON_PHONES = re.compile(r"hover|focus|forced-colors|min-width: \d{3}px|:has\(|:lang\(|::-|::backdrop")
_ALTERNATIVES = regex.compile(r":(?:is|where)(?<round>\((?<inside>(?:[^()]++|(?&round))*+)\))")
_LISTED = regex.compile(r"(?:[^,()]++|(?<round>\((?:[^()]++|(?&round))*+\)))++")
_ATTRIBUTE = re.compile(r'\[(?:data-|aria-)?([\w-]+)(?:[$^]?="([^"]*)")?\]')
_TAG = re.compile(r"(?<![^\s>+~])(?<!n \+ )([a-z]\w*)(?![\w-]*\))")
_ICON = re.compile(r'^  (\w+):\s+["`](.+)["`],$', re.MULTILINE)


def as_wxss(styles: str) -> str:
    """
    >>> as_wxss('nav > [data-side="1"] { margin: 0.5rem; }')
    '.el-nav > view.side-1 { margin: 8px; }\\n'
    """
    return "".join(_rules(re.sub(r"/\*.*?\*/", "", styles, flags=re.DOTALL)))


def icon_styles() -> str:
    """`.icon-NAME` masks a box with that icon of the page's."""
    source = (CLIENT / "page/icons.js").read_text("utf-8")
    for name, path in re.findall(r'^const (\w+) = "(.+)";$', source, re.MULTILINE):
        source = source.replace(f"${{{name}}}", path)
    paths = dict(_ICON.findall(source))
    outlines = "".join(_mask(f".icon-{name}", path, "none") for name, path in paths.items())
    return outlines + _mask(".icon-star.is-earned", paths["star"], "black")


def theme_colours() -> dict[str, dict[str, str]]:
    """For what no style sheet reaches: WeChat's own bar, and pictures."""
    styles = (CLIENT / "common/theme.css").read_text("utf-8")
    themes = re.findall(r':root(?:\[data-theme="(\w+)"\])? \{(.*?)\}', styles, re.DOTALL)
    return {
        theme or "light": {
            name: "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
            for name, digits in re.findall(r"--(paper|card|ink|rule|accent): #(\w+);", body)
        }
        for theme, body in themes
    }


def _rules(styles: str) -> Iterator[str]:
    while found := _RULE.match(styles):
        head, styles = found["head"].strip(), styles[found.end() :]
        body = found["block"][1:-1]
        if head.startswith("@media"):
            # WeChat's compiler refuses an empty one.
            if not _NOT_ON_PHONES.search(head) and (inner := "".join(_rules(body))):
                yield f"{head} {{\n{inner}}}\n"
        elif selectors := head if head.startswith("@") else ", ".join(_selectors(head)):
            yield f"{selectors} {{ {_declarations(body)} }}\n"


def _selectors(head: str) -> Iterator[str]:
    for listed in _LISTED.finditer(head):
        selector = listed[0].strip()
        if found := _ALTERNATIVES.search(selector):
            for each in _LISTED.finditer(found["round"][1:-1]):
                yield from _selectors(selector[: found.start()] + each[0].strip() + selector[found.end() :])
        elif not _NOT_ON_PHONES.search(selector):
            # WeChat's compiler takes no bare pseudo-class. An attribute gets the tag too, to weigh as much.
            selector = re.sub(r"(?<= )(?=:)|(?<=> )(?=\[)", "*", selector)
            selector = _TAG.sub(r".el-\1", _ATTRIBUTE.sub(_classes, selector))
            yield selector.replace(":root", ".root").replace("*", "view").replace("#", ".id-")


def _classes(found: re.Match[str]) -> str:
    name, value = found.groups()
    return "".join(f".{name}-{word}" for word in value.split()) if value else f".is-{name}"


def _declarations(body: str) -> str:
    # WeChat's rem is a twentieth of the screen's width.
    body = re.sub(r"([\d.]+)rem\b", lambda found: f"{16 * float(found[1]):g}px", " ".join(body.split()))
    return re.sub(r'/static/(assets/[^"]+)', _font_address, re.sub(r"attr\(data-", "var(--", body))


def _font_address(found: re.Match[str]) -> str:
    return f"data:font/woff2;base64,{b64encode((CLIENT / found[1]).read_bytes()).decode()}"


def _mask(selector: str, path: str, fill: str) -> str:
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{path}" fill="{fill}" '
        'stroke="black" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    return f'{selector} {{ -webkit-mask-image: url("data:image/svg+xml,{quote(drawing)}"); }}\n'
