"""The scripted agent's way through each interface. Each gives its verdicts, by id."""

import os
from pathlib import Path

import anyio
import msgspec
from integrations import scripted, watched
from loopback import serve

from visaudit.benchmark.dataset import load_dataset
from visaudit.benchmark.episode import Verdict
from visaudit.benchmark.runs import Run, Settings, run_benchmark
from visaudit.cli import main

AGENT = "integrations.scripted:agent"


def visaudit(line):
    """The command line's exit status."""
    try:
        main(line.split())
    except SystemExit as exit:
        return exit.code


def verdicts(folder="out"):
    return {id: record.verdict for id, record in Run(folder).records.items()}


def by_cli(data, more=""):
    assert visaudit(f"run --agent {AGENT} --dataset {data} --out out {more}") == 0
    return verdicts()


def by_python(data):
    run_benchmark(Settings(agent=AGENT), "out", dataset=load_dataset(data))
    return verdicts()


def by_model(data, more=""):
    with serve(scripted.model) as server:
        model = f"--model any --base-url {server.url}"
        assert visaudit(f"run {model} --dataset {data} --out out {more}") == 0
    return verdicts()


def work_on(task):
    script = task / "chart.py"
    script.write_text(scripted.edit(script.read_text()))
    (task / "finished").touch()


def by_folders(data):
    assert visaudit(f"export --dataset {data} --out tasks") == 0
    for task in Path("tasks").glob("*/"):
        work_on(task)
    assert visaudit(f"submit tasks --dataset {data} --out out") == 0
    return verdicts()


def mcp_client(line):
    """A client of the real command, over its standard input and output."""
    from mcp import Client, StdioServerParameters

    program, *arguments = watched.command("visaudit", "mcp", *line.split())
    return Client(StdioServerParameters(command=program, args=arguments, env=dict(os.environ)))


def by_mcp(data):
    async def play():
        async with mcp_client(f"episode --name scripted --dataset {data} --out out") as client:
            for _ in load_dataset(data).instances:
                await client.get_prompt("task")
                seen, tool = [], None
                while tool != "finish":
                    tool, arguments = scripted.next_call(seen)
                    seen.append((await client.call_tool(tool, arguments)).content[0].text)

    anyio.run(play)
    return verdicts()


def inspect_eval(track, script, data, task_args=(), **options):
    """Gives the log, and the requests that the model got."""
    import inspect_ai

    with serve(script) as server:
        [log] = inspect_ai.eval(
            f"visaudit/track_{track}",
            task_args={"dataset": str(data), **dict(task_args)},
            model="openai-api/loopback/any",
            model_base_url=server.url,
            model_args={"api_key": "none"},
            display="none",
            **options,
        )
    assert log.status == "success", log.error
    return log, server.requests


def logged_verdicts(log):
    stored = {sample.id: sample.scores["verdict"].metadata["verdict"] for sample in log.samples}
    return msgspec.convert(stored, dict[str, Verdict])


def by_inspect(data):
    return logged_verdicts(inspect_eval("c", scripted.model, data)[0])


def make_env(data, **options):
    import gymnasium

    return gymnasium.make("visaudit.integrations.gym:VisAudit-v0", dataset=data, **options)


def by_gymnasium(data):
    found = {}
    with make_env(data) as env:
        for id in (instance.id for instance in load_dataset(data).instances):
            env.reset(options={"id": id})
            seen, over = [], False
            while not over:
                tool, arguments = scripted.next_call(seen)
                observation, _, over, _, info = env.step({"name": tool, "arguments": arguments})
                seen.append(observation["text"])
            found[id] = info["verdict"]
    return found
