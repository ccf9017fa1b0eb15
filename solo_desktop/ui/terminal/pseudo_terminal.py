"""This system's pseudo-terminal. The two classes have the same methods."""

import sys

if sys.platform == "win32":
    from solo_desktop.ui.terminal.conpty import ConPty as PseudoTerminal
else:
    from solo_desktop.ui.terminal.posix_pty import PosixPty as PseudoTerminal

__all__ = ["PseudoTerminal"]
