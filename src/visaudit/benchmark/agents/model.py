"""A model as an agent: ask it, make its calls, show it what happened, and ask again."""

from collections.abc import Callable
from dataclasses import dataclass

from visaudit.benchmark.agents.journal import Budget, Entry, Journal
from visaudit.benchmark.episode import Ending, Session
from visaudit.models import ContextOverflow, Reply
from visaudit.models.client import Model
from visaudit.models.conversation import Conversation


@dataclass(frozen=True)
class ModelAgent:
    model: Model
    journal_of: Callable[[str], Journal]
    budget: Budget

    def __call__(self, session: Session) -> None:
        journal = self.journal_of(session.id)
        entries = journal.read()
        replies = (entry.reply for entry in entries if entry.reply)
        shown = (entry.observations for entry in entries if entry.observations)

        conversation = Conversation(session.system)
        conversation.say(session.instruction, session.image)
        while not session.done:
            try:
                reply = next(replies, None) or self._buy(conversation, session, journal)
            except ContextOverflow:
                if not session.turns:  # The task itself doesn't fit: not the agent's doing.
                    raise
                session.end(Ending.CONTEXT_FULL)
                return

            # A replayed turn's calls are made again, to rebuild the workspace and Python's state,
            # but the conversation keeps what the model really saw.
            observations = session.turn(reply.calls, reply.text, reply.usage)
            if earlier := next(shown, None):
                observations = session.turns[-1].observations = earlier
            else:
                journal.append(Entry(observations=observations))
            if reply.refused:
                session.end(Ending.REFUSED)

            conversation.hear(reply)
            for call, observation in zip(reply.calls, observations, strict=False):
                conversation.answer(call, observation.text, observation.image)
            if not reply.calls:
                conversation.say(observations[0].text)

    def _buy(self, conversation: Conversation, session: Session, journal: Journal) -> Reply:
        self.budget.check()
        reply = self.model.reply(conversation, session.tools)
        journal.append(Entry(reply))
        self.budget.charge(reply.usage.cost)
        return reply
