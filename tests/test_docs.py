"""The manual's links lead somewhere, and the commands and options that it names exist."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from visaudit.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
VISAUDIT = get_command(app)
# Other programs' options that a page names on their own.
FOREIGN = {"integrations.md": {"--solver", "--sandbox", "--approval", "--nthreads"}}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def snippets(page):
    """Each span of inline code, and each line of a code block."""
    blocks = "\n".join(FENCED.findall(page.read_text(encoding="utf-8")))
    return re.findall(r"`([^`]+)`", prose(page)) + blocks.replace("\\\n", " ").splitlines()


def options(command):
    """Those of a command and of all its subcommands."""
    own = {name for option in command.params for name in option.opts + option.secondary_opts}
    return own.union({"--help"}, *map(options, getattr(command, "commands", {}).values()))


def unknown_words(line):
    """Those of a command line, given without the program's name."""
    command, words = VISAUDIT, line.split()
    while hasattr(command, "commands") and words and not words[0].startswith("-"):
        name = words.pop(0)
        if name not in command.commands:
            return {name}
        command = command.commands[name]
    return set(OPTION.findall(line)) - options(command)


@each_page
def test_relative_links_resolve(page):
    broken = set()
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.add(link)
    assert not broken


@each_page
def test_commands_and_options_exist(page):
    unknown = set()
    for snippet in snippets(page):
        for line in re.findall(r"(?:^|\$ |: |run |do )visaudit ([^#;|]*)", snippet.strip()):
            unknown |= unknown_words(line)
        if snippet.startswith("--") or snippet.split(" ")[0] in VISAUDIT.commands:
            unknown |= unknown_words(snippet)
    assert unknown <= FOREIGN.get(page.name, set())
