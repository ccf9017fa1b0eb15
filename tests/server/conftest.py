import queue

import pytest
from anyio.from_thread import start_blocking_portal

from solo_desktop.server.http.host import HttpHost
from solo_desktop.server.http.tokens import Tokens
from solo_desktop.server.stdio.serving import StdioServer
from solo_desktop.store.database import Store
from tests.server.clients import PATIENCE_SECONDS, BarePipe, McpAgent, over_http


@pytest.fixture
def portal():
    with start_blocking_portal() as running:
        yield running


@pytest.fixture
def join(portal, store, folder):
    """`join("worker")` gives an SDK client on the stdio server's own code, without its process.

    Closing its `store` is the process's death.
    """
    agents = []

    def join(name="", *, at=folder, listing=None, **options):
        own_store = Store(store.home, store.now)
        agents.append(McpAgent(portal, StdioServer(own_store, at, name, listing).server, **options))
        agents[-1].store = own_store
        return agents[-1]

    yield join
    for agent in agents:
        agent.close()
        agent.store.close()


@pytest.fixture
def agent(join, person):
    return join("ada")


@pytest.fixture
def other(join, person):
    return join("bob")


@pytest.fixture
def spawn(folder):
    pipes = []

    def spawn(*options, at=folder, **environment):
        pipes.append(BarePipe(at, *options, **environment))
        return pipes[-1]

    yield spawn
    for pipe in pipes:
        pipe.close()


class Http:
    """A running HTTP server on a free port, and clients for it."""

    def __init__(self, portal, person):
        self._portal, self._home = portal, person.store.home
        self.token = Tokens(self._home).for_project(person.project_id)
        self.agents = []
        self.start(0)

    def start(self, port):
        self._states = queue.SimpleQueue()
        self.host = HttpHost(self._home, self._states.put, port)
        self.host.start()
        self.url = self.next_state().url

    def next_state(self):
        return self._states.get(timeout=PATIENCE_SECONDS)

    @property
    def port(self):
        return int(self.url.removesuffix("/mcp").rpartition(":")[2])

    def restart(self):
        self.host.stop()
        self.start(self.port)

    def join(self, name=None, *, token=None, query="", **options):
        headers = {"X-Solo-Agent": name.encode()} if name else {}
        url, token = self.url + query, token or self.token
        self.agents.append(over_http(self._portal, url, token, headers, **options))
        return self.agents[-1]


@pytest.fixture
def http(portal, person):
    server = Http(portal, person)
    yield server
    for agent in server.agents:
        agent.close()
    server.host.stop()
