"""Three-way merge of a record's texts."""

from collections.abc import Mapping

from solo_desktop.markdown.merge import merge, merge_keeping_ours
from solo_desktop.ui.document.offsets import Splice

Texts = Mapping[str, str]
"""By field: a title and a body, or a name and content."""


def merged(base: Texts, ours: Texts, theirs: Texts, *, keep_ours: bool = False) -> Texts | None:
    result = {}
    for name, text in ours.items():
        versions = base[name], text, theirs[name]
        combined = _far_apart(*versions) or merge(*versions)
        if combined is None and not keep_ours:
            return None
        result[name] = merge_keeping_ours(*versions) if combined is None else combined
    return result


def _far_apart(base: str, ours: str, theirs: str) -> str | None:
    """The usual case, without splitting a long note into lines."""
    if base in (ours, theirs):
        return None
    first, second = sorted([Splice.between(base, ours), Splice.between(base, theirs)])
    is_apart = base.count("\n", first.end, second.start) > 1
    return first.apply(second.apply(base)) if is_apart else None
