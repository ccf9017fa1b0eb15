"""Install, smoke-test, upgrade and uninstall the Windows installer that is given.

This changes the user's registry and Start menu, so it is for wine and throwaway machines.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from built_app import PATIENCE, BuiltApp
from desktop import ask_to_quit, shows_window
from layout import NAME
from smoke import eventually, expect, smoke

assert sys.platform == "win32"

import winreg  # noqa: E402

FOLDER = Path(os.environ["LOCALAPPDATA"], "Programs", NAME)
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs", f"{NAME}.lnk")
LINK_KEY = r"Software\Classes\solo-desktop\shell\open\command"
# Longer than NSIS's strings, and with a variable that must stay unexpanded.
LONG_PATH = ";".join(rf"%USERPROFILE%\tool{number}" for number in range(100))
REFUSED = 2


def check(setup: Path, scratch: Path) -> None:
    expect("it installs", subprocess.call([setup, "/S"]) == 0)
    expect("PATH gains the folder", registry("Environment", "Path") == f"{LONG_PATH};{FOLDER}")
    expect("it is in the Start menu", SHORTCUT.exists())
    expect("it handles links", str(FOLDER) in registry(LINK_KEY))
    bundle = BuiltApp(FOLDER, scratch)
    smoke(bundle)
    check_upgrade(setup, bundle)
    data = sorted((scratch / "home").rglob("*"))
    uninstall()
    expect("uninstalling removes the program", not FOLDER.exists() and not SHORTCUT.exists())
    expect("it no longer handles links", not registry(LINK_KEY))
    expect("PATH is as it was", registry("Environment", "Path") == LONG_PATH)
    expect("the data is kept", sorted((scratch / "home").rglob("*")) == data)


def check_upgrade(setup: Path, bundle: BuiltApp) -> None:
    stale = FOLDER / "_internal" / "only-in-the-old-version"
    stale.touch()
    before = sorted(FOLDER.rglob("*"))

    window = bundle.open()
    eventually(window, lambda: shows_window(window))
    status = subprocess.call([setup, "/S", "/DISCONNECT"])
    expect("an open window stops an upgrade", status == REFUSED and window.poll() is None)
    ask_to_quit(window)
    window.wait(PATIENCE)

    command = [str(bundle.command), "mcp", "--project", str(bundle.project)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=bundle.environment) as agent:
        status = subprocess.call([setup, "/S"])
        expect("a connected agent stops an upgrade", status == REFUSED and agent.poll() is None)
        expect("a stopped upgrade changes nothing", sorted(FOLDER.rglob("*")) == before)
        status = subprocess.call([setup, "/S", "/DISCONNECT"])
        expect("with consent, the agent is disconnected", status == 0 and agent.poll() is not None)
    expect("the old version is gone", not stale.exists())
    expect("the new one has the data", "over HTTP" in bundle.run("todo", "list"))


def uninstall() -> None:
    # The uninstaller returns at once, and goes on in a temporary copy of itself.
    subprocess.run([FOLDER / "uninstall.exe", "/S"], check=True)
    deadline = time.monotonic() + PATIENCE
    while registry(LINK_KEY) and time.monotonic() < deadline:
        time.sleep(0.1)


def registry(key: str, name: str = "") -> str:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return str(winreg.QueryValueEx(opened, name)[0])
    except FileNotFoundError:
        return ""


def set_path(path: str) -> None:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        winreg.SetValueEx(key, "Path", 0, winreg.REG_EXPAND_SZ, path)


if __name__ == "__main__":
    if FOLDER.exists():
        sys.exit(f"{NAME} is installed in {FOLDER}. Uninstall it first.")
    users_path = registry("Environment", "Path")
    set_path(LONG_PATH)
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
            check(Path(sys.argv[1]).absolute(), Path(temporary).resolve())
    finally:
        set_path(users_path)
