"""Make a Vega scene say what its pixels stand for.

A scene keeps only what is drawn. Its `description`s, though, take any list, so we have each item
describe its unscaled numbers, each axis name its scale, and each group report its scales.
"""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from visaudit.readers.vegalite.engine import Json

PROBE = "visaudit_scales"
CHANNELS = (
    "x", "x2", "y", "y2", "fill", "stroke", "size", "shape", "strokeDash", "startAngle",
    "endAngle", "outerRadius", "innerRadius", "radius",
)  # fmt: skip
DISCRETE = ("band", "point", "ordinal")
_SCALED = re.compile(r"""scale\(["'](\w+)["'], (.*datum.*)\)""")
_STEP = re.compile(r"""\[(["'])(.*?)\1\]|((?:\\.|[^.\[\]\\])+)""")
_SAMPLES = "visaudit_samples"


@dataclass
class Reference:
    """What a mark's channel shows."""

    scale: str
    expression: str
    field: str = ""


@dataclass
class Mark:
    definition: Json
    channels: dict[str, Reference]
    transforms: list[Json]
    """All that its rows have been through."""
    notes: list[str] = field(default_factory=list)
    """The names of the entries in each item's description."""


def _unescaped(field: str) -> str:
    return re.sub(r"\\(.)", r"\1", field)


def _datum(field: str) -> str:
    """A field may be a path, such as `a.b` or `a["b"]`."""
    steps = (quoted or bare for _, quoted, bare in _STEP.findall(field))
    return "datum" + "".join(f"[{json.dumps(_unescaped(step))}]" for step in steps)


def _plain(expression: str) -> str:
    """A scene drops dates, so they become milliseconds."""
    return f"(isDate({expression}) ? toNumber({expression}) : ({expression}))"


def _reference(rule: Any) -> Reference | None:
    for option in rule if isinstance(rule, list) else [rule or {}]:
        if isinstance(scale := option.get("scale"), str):
            if isinstance(name := option.get("field"), str):
                return Reference(scale, _datum(name), _unescaped(name))
            if "signal" in option or "value" in option:
                return Reference(scale, option.get("signal") or json.dumps(option["value"]))
        elif (scaled := _SCALED.fullmatch(option.get("signal", ""))) and "scale(" not in scaled[2]:
            return Reference(scaled[1], scaled[2])
    return None


def _describe(owner: Json, part: str, expression: str) -> None:
    encode = owner.setdefault("encode", {})
    update = (encode.setdefault(part, {}) if part else encode).setdefault("update", {})
    update["description"] = {"signal": expression}


def _keep_samples(transforms: list[Json]) -> None:
    """Have each box keep the rows that it sums up."""
    for step in transforms:
        if step["type"] == "aggregate" and "median" in step.get("ops", []):
            for key, value in (("ops", "values"), ("fields", step["fields"][0]), ("as", _SAMPLES)):
                step[key] = [*step[key], value]


class Probes:
    """Rewrites a compiled specification in place."""

    def __init__(self, vega: Json) -> None:
        self.marks: dict[str, Mark] = {}
        self.scales: dict[str, Json] = {}
        self._data: dict[str, Json] = {}
        self._visit(vega)

    def _visit(self, group: Json) -> None:
        self.scales |= {scale["name"]: scale for scale in group.get("scales", [])}
        for table in list(group.get("data", [])):
            self._data[table["name"]] = table
            _keep_samples(table.setdefault("transform", []))
            self._tap_densities(group, table)
        if facet := group.get("from", {}).get("facet"):
            self._data[facet["name"]] = {"source": facet["data"]}
        for axis in group.get("axes", []):
            _describe(axis, "axis", json.dumps(axis["scale"]))
            _describe(axis, "labels", f"[{_plain('datum.value')}]")
        for legend in group.get("legends", []):
            keys = [key for key in (*CHANNELS, "opacity") if key in legend]
            _describe(legend, "legend", json.dumps([[key, legend[key]] for key in keys]))
        for mark in group.get("marks", []):
            if mark["type"] == "group":
                self._visit(mark)
            elif mark.get("name", "").endswith("marks") and "from" in mark:
                self._probe(mark)
        for scale in group.get("scales", []):
            _report(group, scale)

    def _tap_densities(self, group: Json, table: Json) -> None:
        for index, step in enumerate(table["transform"]):
            if step["type"] == "kde":
                rows: Json = {
                    key: table[key] for key in ("source", "values", "format") if key in table
                }
                rows |= {"name": f"{table['name']}_rows", "transform": table["transform"][:index]}
                group["data"].insert(group["data"].index(table), rows)
                step["rows"] = rows["name"]
                return

    def _transforms(self, name: Any) -> list[Json]:
        table = self._data.get(name, {}) if isinstance(name, str) else {}
        return (
            [*self._transforms(table.get("source")), *table.get("transform", [])] if table else []
        )

    def _probe(self, definition: Json) -> None:
        update = definition["encode"]["update"]
        rules = {name: update.get(name) or update.get(f"{name}c") for name in CHANNELS}
        channels = {name: found for name, rule in rules.items() if (found := _reference(rule))}
        mark = Mark(definition, channels, self._transforms(definition["from"]["data"]))
        notes = {name: _plain(reference.expression) for name, reference in channels.items()}
        for letter in "xy":
            offset = rules[letter].get("offset") if isinstance(rules[letter], dict) else None
            lane = _reference(offset) if isinstance(offset, dict) else None
            if lane and self.is_discrete(lane.scale):
                notes["lane"] = lane.expression
        notes |= self._summaries(mark)
        mark.notes = list(notes)
        _describe(definition, "", f"[{', '.join(notes.values())}]")
        update.pop("tooltip", None)
        self.marks[definition["name"]] = mark

    def is_discrete(self, scale: str) -> bool:
        return self.scales.get(scale, {}).get("type") in DISCRETE

    def _summaries(self, mark: Mark) -> dict[str, str]:
        """The numbers behind a box or a density."""
        for step in reversed(mark.transforms):
            if "boxplot-box" in mark.definition.get("style", []) and _SAMPLES in step.get("as", []):
                index = step["ops"].index("median")
                measured = json.dumps(step["fields"][index])
                samples = f"pluck({_datum(_SAMPLES)}, {measured})"
                return {"median": _datum(step["as"][index]), "samples": samples}
            if "rows" in step and mark.definition["type"] == "area":
                keys = step.get("groupby", [])
                columns = [
                    f"pluck(data('{step['rows']}'), {json.dumps(k)})"
                    for k in [step["field"], *keys]
                ]
                # Only a path's first item need carry the whole table.
                return {
                    "group": f"[{', '.join(map(_datum, keys))}]",
                    "rows": f"item.mark.items[0] === item ? [{', '.join(columns)}] : null",
                }
        return {}


def _report(group: Json, scale: Json) -> None:
    """Add a mark with an item for each entry of a scale's domain. Each gives the scale's name,
    that entry, and what the scale makes of its low, middle and high numbers."""
    name, table = json.dumps(scale["name"]), f"{PROBE}_{scale['name']}"
    domain = f"domain({name})"
    low, high = f"toNumber({domain}[0])", f"toNumber(peek({domain}))"
    middle = f"length({domain}) == 3 ? {domain}[1] : ({low} + {high}) / 2"
    ends = [f"scale({name}, {number})" for number in (low, middle, high)]
    if scale.get("type") in DISCRETE:
        ends = []
    elif scale.get("type") in ("quantize", "quantile", "threshold", "bin-ordinal"):
        shades = f"range({name})"
        ends = [f"{shades}[0]", f"{shades}[floor(length({shades}) / 2)]", f"peek({shades})"]
    count = {"type": "sequence", "start": 0, "stop": {"signal": f"length({domain})"}}
    probe = {"type": "rule", "role": PROBE, "from": {"data": table}}
    _describe(probe, "", f"[{name}, {_plain(f'{domain}[datum.data]')}, [{', '.join(ends)}]]")
    group.setdefault("data", []).append({"name": table, "transform": [count]})
    group.setdefault("marks", []).append(probe)
