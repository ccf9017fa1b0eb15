"""The thorough checks of the database and its folder, which `doctor` and Settings report."""

from solo_desktop.store import backups
from solo_desktop.store.faults import damaged, explained
from solo_desktop.store.files import size_and_time
from solo_desktop.store.home import Home, app_data_folders, windows_folder
from solo_desktop.store.sqlite import log_of


def verify_database(home: Home) -> None:
    """Read the whole file, and raise an error that names any damage."""
    with explained(home):
        if fault := backups.fault_in(home.database):
            raise damaged(home, fault)
        if bad_text := backups.bad_text_in(home.database):
            raise damaged(home, bad_text, is_readable=True)


def private_copies(home: Home) -> list[Home]:
    """Where a packaged app on Windows has a database or a log that other programs do not see."""
    _, *private = map(Home, app_data_folders())
    return [
        copy
        for copy in private
        if copy.path != home.path
        and not copy.moved_to()
        and (copy.database.exists() or size_and_time(log_of(copy.database)))
    ]


def folder_warnings(home: Home) -> list[str]:
    warnings = [
        f"{copy.path} holds data that only its app, such as Claude Desktop, has seen."
        for copy in private_copies(home)
    ]
    if home.path in app_data_folders():
        warnings.append(
            "The data is under AppData, where Claude Desktop and the agents that it starts see "
            "their own copies of new files, and so can lose changes. Quit it and this app's "
            f'window, then run: solo-desktop move-data "{windows_folder()}"'
        )
    return warnings
