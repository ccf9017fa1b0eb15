"""`solo-desktop doctor`: check the set-up, and say how to mend each fault."""

import argparse
from collections.abc import Iterator
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Literal, NamedTuple

from solo_desktop.agents.clients import all_clients
from solo_desktop.agents.connection import Connector, Status
from solo_desktop.agents.environment import find_program
from solo_desktop.agents.handshake import count_tools
from solo_desktop.cli.output import show_json, show_rows
from solo_desktop.cli.project import add_json_option
from solo_desktop.core.projects.registry import list_projects
from solo_desktop.core.settings import Settings, load_settings
from solo_desktop.errors import SoloError
from solo_desktop.server.http.listener import ADDRESS, PATH, listen, url_of
from solo_desktop.server.http.tokens import Tokens
from solo_desktop.store.checkup import folder_warnings, verify_database
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home

_PATIENCE_SECONDS = 5


class Diagnosis(NamedTuple):
    status: Literal["ok", "note", "fault"]
    check: str
    message: str


def configure(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)


def run(options: argparse.Namespace) -> int:
    findings = list(_examine(Home.default()))
    if options.json:
        show_json([finding._asdict() for finding in findings])
    else:
        show_rows(findings)
    return int(any(finding.status == "fault" for finding in findings))


def _examine(home: Home) -> Iterator[Diagnosis]:
    settings = Settings()
    try:
        with Store(home) as store:
            settings = load_settings(store)
            yield from _check_database(store)
    except SoloError as error:
        yield Diagnosis("fault", "Database", error.message)
    yield from (Diagnosis("note", "Data folder", warning) for warning in folder_warnings(home))
    yield _check_keyring(home)
    yield _check_server(settings)
    connector = Connector(home)
    statuses = [connector.status(client) for client in all_clients()]
    present = [status for status in statuses if status.is_installed or status.entry]
    yield from (_check_client(connector, status) for status in present)
    if not present:
        yield Diagnosis("note", "Clients", "None found. See: solo-desktop connect --help")


def _check_database(store: Store) -> Iterator[Diagnosis]:
    verify_database(store.home)
    store.write_patience = _PATIENCE_SECONDS
    with store.write():
        projects = list_projects(store)
    yield Diagnosis("ok", "Database", f"{store.home.database} is sound and writable.")
    for project in projects:
        if project.is_missing:
            message = f"{project.path} is missing. Locate or remove it in the window's Projects."
            yield Diagnosis("note", "Project", message)


def _check_keyring(home: Home) -> Diagnosis:
    tokens = Tokens(home)
    try:
        tokens.for_project(1)
    except SoloError as error:
        return Diagnosis("fault", "Keyring", error.message)
    if tokens.place == "keyring":
        return Diagnosis("ok", "Keyring", "It holds the secret behind the HTTP tokens.")
    message = f"None is in use, so the HTTP secret is in a file only you can read: {tokens.file}"
    return Diagnosis("note", "Keyring", message)


def _check_server(settings: Settings) -> Diagnosis:
    port = settings.port
    if not settings.server:
        message = "It is off, so agents get no tools. Run: solo-desktop config set server on"
        return Diagnosis("fault", "Server", message)
    try:
        listen(port).close()
    except SoloError as error:
        if _is_our_server(port):
            return Diagnosis("ok", "Port", f"Solo Desktop is serving at {url_of(port)}")
        return Diagnosis("fault", "Port", f"{error.message} Run: solo-desktop config set port N")
    message = f"{port} is free. HTTP is served while the window or `solo-desktop serve` runs."
    return Diagnosis("ok", "Port", message)


def _is_our_server(port: int) -> bool:
    """Recognised by its refusal of a request with no token. Another program must not get one."""
    try:
        with closing(HTTPConnection(ADDRESS, port, timeout=_PATIENCE_SECONDS)) as connection:
            connection.request("POST", PATH)
            reply = connection.getresponse()
            challenge = reply.getheader("WWW-Authenticate", "")
            return reply.status == HTTPStatus.UNAUTHORIZED and 'realm="solo"' in challenge
    except (OSError, HTTPException):
        return False


def _check_client(connector: Connector, status: Status) -> Diagnosis:
    title, connect = status.client.title, f"Run: solo-desktop connect {status.client.key}"
    if status.problem:
        return Diagnosis("fault", title, status.problem)
    if status.entry is None:
        return Diagnosis("note", title, f"Installed, not connected. {connect}")
    try:
        count = count_tools(status.entry, Path.cwd())
    except SoloError as error:
        return Diagnosis("fault", title, f"{error.message} {connect}")
    if not connector.leads_here(status):
        return Diagnosis("fault", title, f"It is connected to another home's data. {connect}")
    if missing := [program for program in status.hook_programs if not find_program(program)]:
        return Diagnosis("fault", title, f"Its hook runs {missing[0]}, which is gone. {connect}")
    found = f"Handshake made, {count} tools{', context each turn' if status.has_hooks else ''}."
    if status.additions:
        added = "; ".join(status.additions)
        return Diagnosis("note", title, f"{found} Connecting again would add: {added}. {connect}")
    if status.client.hooks and not status.has_hooks:
        found += f" Hooks would give it the project's context. {connect} --hooks"
    return Diagnosis("ok", title, found)
