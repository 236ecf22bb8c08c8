"""Reinforcement learning: `gymnasium.make("visaudit.integrations.gym:VisAudit-v0")`."""

from visaudit.integrations.extras import require

require("gym")

import gymnasium  # noqa: E402

gymnasium.register("VisAudit-v0", entry_point="visaudit.integrations.gym.environment:RepairEnv")
