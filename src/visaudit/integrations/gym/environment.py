"""Episodes on fresh instances, made from the training split's sources."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import gymnasium
from gymnasium import spaces
from msgspec import to_builtins

from visaudit.benchmark.dataset import Instance, Split, load_dataset
from visaudit.benchmark.dataset.building import NoInstance, make_instance
from visaudit.benchmark.dataset.scenarios import SCENARIOS, Quotas
from visaudit.benchmark.episode import TOOLS, Condition, Ending, Episode, Rules, Session, Track
from visaudit.benchmark.runs import Selection
from visaudit.benchmark.runs.entrants import check_machine
from visaudit.errors import VisAuditError
from visaudit.integrations.gym.spaces import Reply, Unbounded, calls_of
from visaudit.integrations.reward import reward
from visaudit.sandbox import warm_up

Seen = dict[str, Any]

CORRECT_SHARE = Quotas().correct / sum(map(Quotas().of, [(), *SCENARIOS]))
"""As in the paper's Track C."""

# A group of rollouts starts from one seed.
_make_instance = lru_cache(maxsize=256)(make_instance)


class RepairEnv(gymnasium.Env[Seen, Any]):
    """A step is one reply. The reward comes with the last, and is 0 until then."""

    def __init__(
        self,
        track: str = "C",
        evidence: str = "code+table+summary",
        max_turns: int | None = None,
        *,
        dataset: str | Path | None = None,
        flaws: int | Iterable[str] | None = None,
        library: str | Iterable[str] = (),
        correct_share: float = CORRECT_SHARE,
        pictures: bool = True,
        unconfined: bool = False,
    ) -> None:
        if not 0 <= correct_share <= 1:
            raise VisAuditError(f"correct_share is from 0 to 1, not {correct_share}.")
        self.rules = Rules(Track(track), Condition(evidence), max_turns)
        self._flaws = flaws if flaws is None or isinstance(flaws, int) else _tuple(flaws)
        self._correct_share = correct_share * (self.rules.track is Track.C)
        self._pictures, self._unconfined = pictures, unconfined
        selection = Selection(split=(Split.TRAIN.value,), library=_tuple(library))
        stored = selection.choose(load_dataset(dataset), Rules())
        check_machine(stored if pictures else [], unconfined)
        warm_up(stored[0].code)
        self._stored = {instance.id: instance for instance in stored}
        self._sources = sorted({each.source for each in stored}, key=lambda source: source.id)
        self._playing: tuple[Episode, Session] | None = None
        self.observation_space = spaces.Dict(text=Unbounded(str), image=Unbounded(bytes))
        self.action_space = Reply()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        """`options={"id": ...}` plays one of the data set's own training instances."""
        super().reset(seed=seed)
        self.close()
        id, rules = (options or {}).get("id"), self.rules
        if id is not None and id not in self._stored:
            raise VisAuditError(f"This environment has no training instance {id!r}.")
        episode = Episode(
            self._fresh() if id is None else self._stored[id],
            rules.track,
            rules.condition,
            rules.max_turns,
            pictures=self._pictures,
            trusted=self._unconfined,
        )
        session = episode.reset()
        self._playing = episode, session
        info = {"id": session.id, "system": session.system, "tools": to_builtins(TOOLS)}
        return {"text": session.instruction, "image": session.image or b""}, info

    def step(self, action: Any) -> tuple[Seen, float, bool, bool, dict[str, Any]]:
        if self._playing is None:
            raise gymnasium.error.ResetNeeded("No episode is under way: call reset().")
        episode, session = self._playing
        observations = session.turn(calls_of(action))
        seen = {
            "text": "\n\n".join(each.text for each in observations),
            "image": next((each.image for each in reversed(observations) if each.image), b""),
        }
        info: dict[str, Any] = {"observations": tuple(observations)}
        if not session.done:
            return seen, 0.0, False, False, info
        verdict = episode.score()
        info |= {"verdict": verdict, "flaws": episode.instance.flaws, "ending": session.ending}
        self.close()
        # Always terminated: even out of turns it is scored, so there is no value to bootstrap.
        return seen, reward(verdict), True, session.ending is not Ending.FINISHED, info

    def close(self) -> None:
        if self._playing:
            self._playing[0].close()
            self._playing = None

    def _fresh(self) -> Instance:
        chance, reason = self.np_random, ""
        flaws = 0 if chance.random() < self._correct_share else self._flaws
        seed = int(chance.integers(1 << 62))
        for index in chance.permutation(len(self._sources)):
            try:
                instance = _make_instance(
                    self._sources[index],
                    seed,
                    flaws,
                    pictures=self._pictures,
                    unconfined=self._unconfined,
                )
            except NoInstance as refusal:
                reason = str(refusal)
                continue
            if not (reason := self.rules.excludes(instance) or ""):
                return instance
        raise VisAuditError(f"No training source gives such an instance. The last: {reason}")


def _tuple(names: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(names.replace(",", " ").split() if isinstance(names, str) else names)
