from base64 import b64decode
from contextlib import closing, suppress
from pathlib import Path

import pytest
from integrations.ways import mcp_client
from mcp import Client, MCPError
from msgspec.structs import replace
from small_set import CODE, CORRECT, INLINE, WRONG_TITLE

from visaudit.benchmark.dataset import load_dataset, write_dataset
from visaudit.benchmark.episode import TOOLS, Rules, Session, Track
from visaudit.benchmark.runs import Run, Selection, Settings
from visaudit.errors import VisAuditError
from visaudit.integrations.mcp.episode import episode_server
from visaudit.integrations.mcp.host import Host

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def host(data):
    def make(*ids, rules=Rules()):  # noqa: B008
        settings = Settings(agent="assistant", rules=rules, selection=Selection(id=ids))
        return closing(Host(settings, Path("out"), load_dataset(data)))

    return make


def texts(result):
    return [part.text for part in result.content if part.type == "text"]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_six_tools_and_the_task_are_the_benchmarks_own(host, mode):
    with host("a1", rules=Rules(Track.A)) as own:
        async with Client(episode_server(own), mode=mode) as client:
            assert client.instructions == Session.system
            listed = (await client.list_tools()).tools
            assert [(t.name, t.description, t.input_schema) for t in listed] == [
                (t.name, t.description, t.parameters) for t in TOOLS
            ]
            text, image = (m.content for m in (await client.get_prompt("task")).messages)
            assert "wrong_title" in text.text
            viewed = await client.call_tool("view_image", {"path": "input.png"})
            assert viewed.content[1].data == image.data
            assert b64decode(image.data).startswith(b"\x89PNG")

            await client.call_tool("execute_python", {"code": "x = 6"})
            assert (
                "42" in texts(await client.call_tool("execute_python", {"code": "print(x * 7)"}))[0]
            )
            assert (await client.call_tool("read_file", {})).is_error

            finished = await client.call_tool("finish")
            assert (texts(finished), finished.structured_content) == (["Finished."], None)
            assert Run("out").records["a1"].effort.steps == 5  # Stored before the reply.
            late = await client.call_tool("write_file", {"path": "chart.py", "content": CODE})
            assert late.is_error
            with pytest.raises(MCPError, match="No task is left"):
                await client.get_prompt("task")
    assert Run("out").submission("a1") == WRONG_TITLE.code


async def test_a_client_without_prompts_gets_the_task_with_its_first_call(host):
    with host("a1", rules=Rules(max_turns=2)) as own:
        async with Client(episode_server(own)) as client:
            first, second = [texts(await client.call_tool("list_files")) for _ in range(2)]
    assert "Your budget of turns is 2" in first[0]
    assert second == [first[1], "The episode is over."]
    assert Run("out").records["a1"].ending == "out_of_turns"


def test_hosts_share_a_run_and_only_played_episodes_count(host):
    with host("a1", "d4") as one, host("a1", "d4") as other:
        played, untouched = one.next().id, other.next().id
        assert {played, untouched} == {"a1", "d4"}
        one.call("list_files", {})
    assert {id: record.ending for id, record in Run("out").records.items()} == {played: "left"}
    with host("a1", "d4") as later:
        assert later.next().id == untouched


def test_a_task_that_cannot_be_drawn_is_a_gap_and_holds_up_no_other():
    dataset = write_dataset("set", "two", [replace(WRONG_TITLE, code="1 / 0"), CORRECT])
    with closing(Host(Settings(agent="assistant"), Path("out"), dataset)) as host:
        for _ in range(2):
            with suppress(VisAuditError):
                host.next()
                host.call("list_files", {})
    records = Run("out").records
    assert "ZeroDivisionError" in records["a1"].gap
    assert records["d4"].ending == "left"


async def test_the_audit_server_checks_and_fixes(tmp_path):
    (project := tmp_path / "project").mkdir()
    (script := project / "chart.py").write_text(WRONG_TITLE.code)
    (project / "data.csv").write_text(INLINE.table)
    (tmp_path / "outside.txt").write_text(INLINE.summary)
    chart = {"script": "chart.py", "data": ["data.csv"], "summary": INLINE.summary}
    async with mcp_client("audit --root project") as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == ["check", "fix"]
        checked = await client.call_tool("check", chart)
        assert [each["category"] for each in checked.structured_content["findings"]] == [
            "wrong_title"
        ]
        assert "chart.py:5" in texts(checked)[0]

        assert '+plt.title("Trees Planted")' in texts(await client.call_tool("fix", chart))[0]
        assert script.read_text() == WRONG_TITLE.code
        fixed = (await client.call_tool("fix", chart | {"write": True})).structured_content
        assert fixed["written"]
        assert fixed["after"]["passed"]
        assert script.read_text() == CODE

        for wrong, cause in [
            ({"script": "none.py"}, "No such file"),
            ({"summary": "../outside.txt"}, "is outside"),
            ({"data": "../outside.txt"}, "is outside"),
        ]:
            refused = await client.call_tool("check", chart | wrong)
            assert refused.is_error
            assert cause in texts(refused)[0]
