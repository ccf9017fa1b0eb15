"""Write the tables of keys at the end of docs/window.md from the action table."""

from pathlib import Path

from solo_desktop.ui.actions import Action
from solo_desktop.ui.shell.action_table import ACTIONS, SCOPE_TITLES

PAGE = Path(__file__).parent.parent / "docs" / "window.md"
MARK = "<!-- The rest is written by scripts/key_docs.py. -->\n"


def current_page() -> str:
    parts = [PAGE.read_text(encoding="utf-8").partition(MARK)[0], MARK]
    for scope, title in SCOPE_TITLES.items():
        parts.append(f"\n### {title}\n\n| Keys | Action |\n|---|---|\n")
        parts += [_row(action) for action in ACTIONS if action.scope == scope and action.keys]
    return "".join(parts)


def _row(action: Action) -> str:
    keys = " ".join(f"`` {key} ``" if "`" in key else f"`{key}`" for key in action.shown_keys)
    return f"| {keys} | {action.title.rstrip('…')} |\n"


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8", newline="\n")
