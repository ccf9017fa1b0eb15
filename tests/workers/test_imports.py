import subprocess
import sys


def test_hooks_servers_and_plain_commands_start_without_this_package():
    names = (
        "agents.hooks.quick",
        "cli.clients.context",
        "cli.mcp",
        "server.stdio.serving",
        "cli.todos.command",
    )
    modules = ", ".join(f"solo_desktop.{name}" for name in names)
    code = f"import sys, {modules}; print('solo_desktop.workers' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
