"""This system's pseudo-terminal. The two classes have the same methods."""

import sys

if sys.platform == "win32":
    from solo_desktop.ui.terminal.conpty import PseudoTerminal
else:
    from solo_desktop.ui.terminal.posix_pty import PseudoTerminal

__all__ = ["PseudoTerminal"]
