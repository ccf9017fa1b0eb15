"""Agents that have stopped at a prompt: a permission request, or another in their terminal."""

from typing import NamedTuple

from solo_desktop.core.limits import shortened
from solo_desktop.core.sessions.permissions import PermissionRequest, list_permission_requests
from solo_desktop.core.sessions.roster import RosterEntry, running_agents
from solo_desktop.store.database import Store

_TITLE_LENGTH = 200


class AgentPrompt(NamedTuple):
    agent: RosterEntry
    # None for a prompt that only the agent's terminal shows.
    request: PermissionRequest | None

    @property
    def id(self) -> int:
        """A request's id is never used again, so an answer cannot reach a later request."""
        return self.request.id if self.request else self.agent.session.id

    @property
    def todo_id(self) -> int | None:
        return self.agent.todo.id if self.agent.todo else None

    @property
    def since(self) -> float:
        return self.request.asked_at if self.request else self.agent.state.since

    @property
    def title(self) -> str:
        if self.request:
            return shortened(f"{self.request.use.tool}: {self.request.use.subject}", _TITLE_LENGTH)
        parts = (self.agent.session.name, self.agent.state.last_words)
        return shortened(": ".join(filter(None, parts)), _TITLE_LENGTH)


def list_prompts(store: Store) -> list[AgentPrompt]:
    """Across all projects."""
    with store.read():
        agents = {each.session.id: each for each in running_agents(store)}
        requests = list_permission_requests(store)
    return [
        *(AgentPrompt(agents[r.session_id], r) for r in requests if r.session_id in agents),
        *(AgentPrompt(each, None) for each in agents.values() if each.doing == "needs_input"),
    ]
