"""The `solo-desktop` command. Only the chosen command's module is imported, to start quickly.

A command module offers `configure(parser)` and `run(options) -> exit code`.
"""

import sys

COMMANDS = {
    "open": ("ui.shell.launch", "open the window (the default), or a solo-desktop:// link"),
    "demo": ("ui.sample.demo", "open a sample project in a throwaway home"),
    "connect": ("cli.clients.connect", "add Solo Desktop to an agent's configuration"),
    "disconnect": ("cli.clients.disconnect", "remove it again"),
    "doctor": ("cli.doctor", "check the set-up and say how to mend it"),
    "mcp": ("cli.mcp", "serve MCP over stdio"),
    "serve": ("cli.serve", "serve MCP over HTTP, without a window"),
    "token": ("cli.token", "print a project's HTTP bearer token"),
    "context": ("cli.clients.context", "print what an agent needs to pick up its work"),
    "hook": ("cli.clients.hook_options", "answer a client's hook"),
    "wait": ("cli.wait", "block until todos complete or need attention"),
    "todo": ("cli.todos.command", "add, list, edit, comment on, complete and review todos"),
    "run": ("cli.workers.run", "keep workers on the ready todos, and merge their work"),
    "project": ("cli.workers.project_settings", "read and change a project's settings"),
    "worktree": ("cli.workers.worktree", "list and clean the worktrees that the app made"),
    "scripted-agent": ("cli.workers.scripted_agent", "act as a worker, with no model"),
    "pad": ("cli.pad", "list, show, create and append to scratchpads"),
    "search": ("cli.search", "search todos, comments and scratchpads"),
    "config": ("cli.config", "read and change settings"),
    "export": ("cli.export", "write a project to a folder"),
    "import": ("cli.import_", "read an export, Markdown, or another tool's tasks"),
    "backup": ("cli.backup", "copy the database"),
    "restore": ("cli.restore", "put a backup in place of the database"),
    "move-data": ("cli.move_data", "move the data to another folder"),
}


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    # A hook runs around each of an agent's tool calls, and has no time to import argparse.
    if _is_hook(arguments):
        from solo_desktop.cli.clients.hook import run_hook

        return run_hook(arguments)
    from solo_desktop.cli.commands import run_command

    return run_command(COMMANDS, arguments)


def _is_hook(arguments: list[str]) -> bool:
    if "--help" in arguments or "-h" in arguments:
        return False
    if arguments[:1] == ["context"]:
        return any(word.startswith("--hook") for word in arguments)
    return arguments[:1] == ["hook"]


if __name__ == "__main__":
    sys.exit(main())
