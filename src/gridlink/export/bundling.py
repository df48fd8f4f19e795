"""Joins the client's own ES modules into one file, in which each keeps a scope of its own.

Imports and exports are found by their place at the start of a line, which the formatter guarantees. An import
is copied once, so modules may not import each other in a circle, or export a `let`.
"""

import json
import os
import re
from collections.abc import Callable, Container, Mapping
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^(import|export) (?:\{([^}]*)\}|\* as (\w+)) from "(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
# JSDoc names a type in the same way.
_LATE_IMPORT = re.compile(r'import(?<!typeof import)\("(\.[^"]+)"\)(?!\.[A-Z])')
# A comment on lines of its own. The sources, with their comments, are in the Python package.
_COMMENT = re.compile(r"^ *(?://[^\n]*|/\*\*(?:(?!\*/).)*\*/)\n", re.MULTILINE | re.DOTALL)


def bundle(entry: Path) -> str:
    """One module that exports what `entry` does."""
    return _module(_texts(entry))


def bundle_in_parts(entry: Path, publish: Callable[[Path, str], str]) -> str:
    """Like `bundle`, but each `import("./…")` fetches a part, which holds the modules that the rest lacks.

    `publish(module, code)` stores a part and gives its address. Parts share nothing with each other.
    """
    first = _texts(entry)
    shared = _variables(first)
    calls: dict[Path, str] = {}

    def call(part: Path) -> str:
        if part not in calls:
            own = _texts(part, first)
            scopes, last, _ = _scopes(own, shared)
            used = set(re.findall(r"\$\w+", scopes))
            taken = ", ".join(name for name in shared.values() if name in used)
            make = f"(() => {{\n{scopes}return {last};\n}})()"
            address = publish(part, f"let made;\nexport default ({{ {taken} }}) => (made ??= {make});\n")
            calls[part] = f'import("{address}").then((part) => part.default({{ {taken} }}))'
        return calls[part]

    def linked(module: Path) -> str:
        return _LATE_IMPORT.sub(lambda found: call(_beside(module, found[1])), first[module])

    return _module({module: linked(module) for module in first})


def as_script(entry: Path, argument: object) -> str:
    """One classic script, which calls the only function that `entry` exports."""
    scopes, last, (function,) = _scopes(_texts(entry), {})
    return f"{scopes}{last}.{function}({json.dumps(argument)});\n"


def as_commonjs(entry: Path) -> str:
    """One CommonJS module that exports what `entry` does."""
    scopes, last, _ = _scopes(_texts(entry), {})
    return f"{scopes}module.exports = {last};\n"


def _module(texts: Mapping[Path, str]) -> str:
    scopes, last, names = _scopes(texts, {})
    return scopes + (f"export const {{ {', '.join(names)} }} = {last};\n" if names else "")


def _texts(entry: Path, known: Container[Path] = ()) -> dict[Path, str]:
    """Each module comes after those that it imports. The `known` ones are left out."""
    texts, needs, unread = {}, {}, [entry.resolve()]
    while unread:
        if (module := unread.pop()) not in texts:
            texts[module] = _COMMENT.sub("", module.read_text("utf-8"))
            imported = (_beside(module, found[4]) for found in _IMPORT.finditer(texts[module]))
            needs[module] = [other for other in imported if other not in known]
            unread += needs[module]
    return {module: texts[module] for module in TopologicalSorter(needs).static_order()}


def _variables(texts: Mapping[Path, str], start: int = 0) -> dict[Path, str]:
    return {module: f"${re.sub(r'[^a-z]', '_', module.stem)}{n}" for n, module in enumerate(texts, start)}


def _scopes(texts: Mapping[Path, str], shared: dict[Path, str]) -> tuple[str, str, list[str]]:
    """The code, the variable that holds the last module's exports, and their names."""
    variables = shared | _variables(texts, len(shared))
    scopes = [_scope(module, text, variables) for module, text in texts.items()]
    return "".join(code for code, _ in scopes), [*variables.values()][-1], scopes[-1][1]


def _scope(module: Path, text: str, variables: dict[Path, str]) -> tuple[str, list[str]]:
    exports = {name: name for name in _EXPORT.findall(text)}

    def take(found: re.Match[str]) -> str:
        source = variables[_beside(module, found[4])]
        names = re.findall(r"(\w+)(?: as (\w+))?", found[2] or "")
        if found[1] == "export":
            exports.update({alias or name: f"{source}.{name}" for name, alias in names})
            return ""
        taken = found[3] or _braced({name: alias or name for name, alias in names})
        return f"const {taken} = {source};\n"

    body = _EXPORT.sub("", _IMPORT.sub(take, text)).strip()
    return f"const {variables[module]} = (() => {{\n{body}\nreturn {_braced(exports)};\n}})();\n", [*exports]


def _braced(fields: dict[str, str]) -> str:
    return f"{{ {', '.join(key if key == value else f'{key}: {value}' for key, value in fields.items())} }}"


def _beside(module: Path, address: str) -> Path:
    return Path(os.path.normpath(module.parent / address))
