"""`solo-desktop connect`: add our server, and perhaps the hooks, to a client's configuration."""

import argparse
from pathlib import Path

from solo_desktop.agents.clients import CLIENT_TITLES, Client, client_named
from solo_desktop.agents.connection import Connector, http_snippet
from solo_desktop.cli.clients.config_changes import add_yes_option, offer
from solo_desktop.cli.output import show, warn
from solo_desktop.core.projects.folders import locate
from solo_desktop.core.projects.registry import project_for
from solo_desktop.core.settings import load_settings
from solo_desktop.errors import SoloError
from solo_desktop.server.http.listener import url_of
from solo_desktop.server.http.tokens import Tokens
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("client", choices=[*CLIENT_TITLES, "http"])
    parser.add_argument(
        "--hooks",
        action="store_true",
        help="also add the hooks for context and state (claude, codex, gemini, cursor)",
    )
    parser.add_argument(
        "--print", action="store_true", help="print the configuration, and change nothing"
    )
    parser.add_argument("--project", metavar="PATH", help="for http: a folder of the project")
    add_yes_option(parser)


def run(options: argparse.Namespace) -> int:
    if options.client == "http":
        return _show_http(options)
    if options.project:
        raise SoloError("invalid", "One entry serves every project. --project is for http only.")
    client, connector = client_named(options.client), Connector(Home.default())
    if options.print:
        for path, text in connector.snippets(client, hooks=options.hooks).items():
            warn(f"For {path}:")
            show(text.rstrip())
        return 0
    changes = connector.plan_connect(client, hooks=options.hooks)
    if not changes:
        show(f"{client.title} is connected already. Nothing was changed.")
        return 0
    if not client.is_installed():
        warn(f"{client.title} does not seem to be installed. It will find this entry when it is.")
    if not offer(connector, changes, yes=options.yes):
        return 1
    _show_next_steps(client, connector.status(client).has_hooks)
    return 0


def _show_next_steps(client: Client, has_hooks: bool) -> None:
    show(f"{client.title} is connected, in every repository, from its next start.")
    if advice := client.advice_for(hooks=has_hooks):
        show(advice)
    if client.hooks and not has_hooks:
        show(f"To add hooks, for context and state: solo-desktop connect {client.key} --hooks")


def _show_http(options: argparse.Namespace) -> int:
    if options.hooks:
        raise SoloError("invalid", "Hooks are not for http. Leave --hooks out.")
    with Store() as store:
        project = project_for(store, locate(options.project or Path()))
        settings = load_settings(store)
    url, token = url_of(settings.port), Tokens(store.home).for_project(project.id)
    show(http_snippet(url, token) if options.print else f"{url}\nAuthorization: Bearer {token}")
    warn(f"The token opens “{project.name}”, while the window or `solo-desktop serve` runs.")
    if not settings.port:
        warn("The port is 0, so it changes at each start. Fix it: solo-desktop config set port N")
    return 0
