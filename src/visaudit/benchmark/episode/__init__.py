"""An agent's attempt at an instance: its workspace, tools, prompts and verdict."""

from visaudit.benchmark.episode.episode import Episode, picture
from visaudit.benchmark.episode.prompts import prompts_checksum
from visaudit.benchmark.episode.rules import SCRIPT, SUMMARY, TABLE, Condition, Rules, Track
from visaudit.benchmark.episode.session import EpisodeOver, Session
from visaudit.benchmark.episode.tools import TOOLS, tools_checksum
from visaudit.benchmark.episode.transcript import Effort, Ending, Observation, Turn
from visaudit.benchmark.episode.verdict import Verdict, judge
from visaudit.benchmark.episode.workspace import MACHINE_FAULTS
from visaudit.models import Call, Usage

__all__ = [
    "MACHINE_FAULTS",
    "SCRIPT",
    "SUMMARY",
    "TABLE",
    "TOOLS",
    "Call",
    "Condition",
    "Effort",
    "Ending",
    "Episode",
    "EpisodeOver",
    "Observation",
    "Rules",
    "Session",
    "Track",
    "Turn",
    "Usage",
    "Verdict",
    "judge",
    "picture",
    "prompts_checksum",
    "tools_checksum",
]
