"""Taking out the hook that PySide puts on every import, for `from __feature__ import`.

We do not use that. The hook inspects each module, even one that is still loading, which now and
then makes the import of pydantic fail, and the HTTP server with it. It also keeps 20 MB of source.
"""

import builtins

import PySide6.QtCore  # noqa: F401 - this installs the hook


def remove_import_hook() -> None:
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
