"""What the server does for its client's hooks: letting them find it, and covering their gaps."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from solo_desktop.agents.following import follow_sessions
from solo_desktop.core.sessions.servers import announce_server, client_process_id
from solo_desktop.errors import SoloError
from solo_desktop.store.database import Store

_FOLLOW_SECONDS = 1.0


async def accompany_client(store: Store, session_key: Callable[[], str]) -> None:
    """Runs until it is cancelled. The work is on a thread, so that no tool call waits for it."""
    client_pid, announced = await asyncio.to_thread(client_process_id), ""
    while True:
        # The key changes if the client names itself with identify_session.
        if (key := session_key()) != announced:
            await asyncio.to_thread(announce_server, store, client_pid, key)
            announced = key
        with suppress(SoloError):  # The next tool call will report it.
            await asyncio.to_thread(follow_sessions, store, key, client_pid)
        await asyncio.sleep(_FOLLOW_SECONDS)
