"""Any outside agent: tasks go out as folders, and submissions come back into a run.

export.json      format, rules, the tasks' ids, and checksums of the data set and prompts
ID/task.md       the prompts
ID/...           the episode's workspace: input.png and the condition's files
ID/finished      made by the agent, in place of calling `finish`
"""

from visaudit.integrations.folders.exporting import export_tasks
from visaudit.integrations.folders.submitting import submit_tasks

__all__ = ["export_tasks", "submit_tasks"]
