"""Altair's encoding channels, in all their spellings."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from visaudit.chart import Origin
from visaudit.edits.grammars.common import calls_behind, resolved
from visaudit.edits.program import Change, Program
from visaudit.edits.source import Edit
from visaudit.edits.syntax import argument, called, keyword, receiver, string

_SHORTHAND = re.compile(r"(?:\w+\()?(.*?)\)?(?::[QNOT])?")


def alt(program: Program, name: str) -> str:
    """How the script would name one of Altair's classes."""
    return program.imports.get(f"altair.{name}") or f"{program.imports.get('altair', 'alt')}.{name}"


def chain(node: ast.expr | None) -> list[ast.Call]:
    """`alt.X("a").scale(...).title(...)` as its calls, first to last."""
    return [*chain(receiver(node)), node] if isinstance(node, ast.Call) else []


def unchaining(program: Program, call: ast.Call) -> Edit:
    """Take a method call out of its chain."""
    owner = receiver(call)
    assert owner
    between = program.code[program.end(owner) : program.end(call)]
    closers = re.match(r"(?:\s*\))*", between)
    return Edit(program.end(owner) + (closers.end() if closers else 0), program.end(call))


class Channel(NamedTuple):
    program: Program
    name: str
    encode: ast.Call
    given: ast.expr
    """The argument of `encode`, which may be a name for the channel."""

    @property
    def node(self) -> ast.expr:
        return resolved(self.program, self.given)

    @property
    def shorthand(self) -> ast.expr | None:
        calls = chain(self.node)
        return argument(calls[0], 0, "shorthand", "field") if calls else self.given

    @property
    def field(self) -> str:
        text = string(resolved(self.program, self.shorthand)) if self.shorthand else None
        match = _SHORTHAND.fullmatch(text or "")
        return match[1] if match else ""

    @property
    def is_constant(self) -> bool:
        return called(self.node) in ("value", "condition", "otherwise", "then")

    def method(self, name: str) -> ast.Call | None:
        return next((call for call in chain(self.node)[:0:-1] if called(call) == name), None)

    def value(self, name: str) -> ast.expr | None:
        """What a property is given as a whole."""
        if method := self.method(name):
            return argument(method, 0)
        return next((argument(call, None, name) for call in chain(self.node)[:1]), None)

    def holder(self, name: str) -> ast.Call | None:
        """The call whose keywords make up a property, such as `alt.Scale(...)`."""
        value = self.value(name)
        found = resolved(self.program, value) if value else self.method(name)
        return found if isinstance(found, ast.Call) else None

    def setting(self, name: str, text: str) -> Edit:
        program, calls = self.program, chain(self.node)
        if method := self.method(name):
            return Edit(program.end(method.func), program.end(method), f"({text})")
        if len(calls) > 1 and not keyword(calls[0], name):
            return program.appending(self.node, f".{name}({text})")
        if calls and called(calls[0]).lower() in (self.name.lower(), "datum"):
            return program.setting(calls[0], name, text)
        maker = alt(program, self.name[0].upper() + self.name[1:])
        return program.replacing(self.given, f"{maker}({program.text(self.given)}, {name}={text})")

    def setting_within(self, name: str, drop: tuple[str, ...] = (), **settings: str) -> Change:
        """Give the scale, axis or legend some keywords, in place of those in `drop`."""
        program, text = self.program, ", ".join(f"{key}={value}" for key, value in settings.items())
        if holder := self.holder(name):
            kept = [k for k in holder.keywords if k.arg not in (*drop, *settings)]
            if (
                len(settings) == 1
                and len(kept) + 1 >= len(holder.keywords)
                and not keyword(holder, *drop)
            ):
                return [program.setting(holder, *next(iter(settings.items())))]
            listed = ", ".join([*map(program.text, kept), text])
            return [Edit(program.end(holder.func), program.end(holder), f"({listed})")]
        chained = len(chain(self.node)) > 1 and not self.value(name)
        return [self.setting(name, text if chained else f"{alt(program, name.title())}({text})")]

    def unsetting(self, name: str) -> Change:
        if method := self.method(name):
            return [unchaining(self.program, method)]
        value = self.value(name)
        return self.program.deleting(value) if value else []


def channels_of(program: Program, encode: ast.Call) -> dict[str, Channel]:
    named = [(given.arg or "", given.value) for given in encode.keywords]
    for given in encode.args:
        for call in chain(resolved(program, given))[:1]:
            named.append((called(call)[:1].lower() + called(call)[1:], given))
    return {name: Channel(program, name, encode, given) for name, given in named}


def channels(program: Program, origin: Origin, *names: str) -> Iterator[Channel]:
    """The channels of these names that may serve the origin's marks, likeliest first."""
    for call in calls_behind(program, origin):
        if called(call) == "encode":
            found = channels_of(program, call)
            yield from (found[name] for name in names if name in found)
