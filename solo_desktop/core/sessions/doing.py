"""The words for what an agent is doing."""

from typing import Literal

# "unknown" is a running session with no hooks. "needs_input" is a prompt other than a permission
# request: to trust a folder, to sign in, or to answer a question. Only its terminal can answer it.
Activity = Literal[
    "unknown", "starting", "working", "needs_permission", "needs_input", "idle", "ended"
]
# Its activity, joined with where its todo stands. It is "idle" only if nothing else explains that.
Doing = Literal[
    Activity,
    "checking",
    "merging",
    "review",
    "waiting",
    "waking",
    "rate_limited",
    "failed",
    "stopped",
]
