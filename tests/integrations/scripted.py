"""One agent for every way in. It repairs two charts, half repairs two and damages one."""

from loopback import calls
from msgspec.structs import replace
from small_set import CODE, INLINE
from small_set import INSTANCES as SMALL

from visaudit.benchmark.dataset import Instance, Split
from visaudit.chart import Category

_RELABELLED = CODE.replace('"Trees")', '"Shrubs")')
INSTANCES = [
    replace(instance, source=replace(instance.source, split=Split.TRAIN))
    for instance in [
        *SMALL,
        Instance(id="e5", code=_RELABELLED, source=INLINE, flaws=(Category.WRONG_AXIS_LABEL,)),
        Instance(
            id="f6",
            code=_RELABELLED.replace("green", "blue"),
            source=INLINE,
            flaws=(Category.COLOR_CONTRADICTION, Category.WRONG_AXIS_LABEL),
        ),
    ]
]
BY_ID = {instance.id: instance for instance in INSTANCES}


def edit(code):
    code = code.replace("Hedges Removed", "Trees Planted").replace("Shrubs", "Trees")
    if '"red"' in code:
        return code.replace('"red"', '"green"').replace('plt.ylabel("Trees")\n', "")
    return code


def next_call(seen):
    """The next tool and its arguments, given the text of each observation so far."""
    plan = [("read_file", {"path": "chart.py"})]
    if seen and (code := edit(seen[0])) != seen[0]:
        plan += [("write_file", {"path": "chart.py", "content": code})]
    return [*plan, ("finish", {})][len(seen)]


def agent(session):
    seen = []
    while not session.done:
        seen.append(session.step(*next_call(seen)).text)


def model(request):
    """The agent as a model on a loopback server."""
    seen = [message["content"] for message in request.messages if message["role"] == "tool"]
    tool, arguments = next_call(seen)
    return calls(tool, **arguments)
