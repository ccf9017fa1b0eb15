"""`solo-desktop disconnect`"""

import argparse

from solo_desktop.agents.clients import CLIENT_TITLES, client_named
from solo_desktop.agents.connection import Connector
from solo_desktop.cli.clients.config_changes import add_yes_option, offer
from solo_desktop.cli.output import show
from solo_desktop.store.home import Home


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("client", choices=[*CLIENT_TITLES, "http"])
    add_yes_option(parser)


def run(options: argparse.Namespace) -> int:
    if options.client == "http":
        show("Remove the entry from your client. `solo-desktop token --rotate` voids every token.")
        return 0
    client, connector = client_named(options.client), Connector(Home.default())
    changes = connector.plan_disconnect(client)
    if not changes:
        show(f"{client.title} is not connected.")
    elif offer(connector, changes, yes=options.yes):
        show(f"{client.title} is disconnected. Your todos and scratchpads are untouched.")
    else:
        return 1
    return 0
