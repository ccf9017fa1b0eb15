import pytest

from solo_desktop.errors import SoloError
from solo_desktop.markdown.tasks import task_boxes, toggle_box

TEXT = """\
- [ ] one [ ]
\t- [X] *two*
> 1. [x] three

```
- [ ] fenced
```
    - [ ] indented

[ ] no list
- [x](link)
"""


def test_boxes_are_found_in_lists_and_never_in_code():
    assert task_boxes(TEXT) == ((0, False, "one [ ]"), (1, True, "*two*"), (2, True, "three"))


def test_a_toggle_changes_one_character():
    assert toggle_box(TEXT, 0) == TEXT.replace("[ ] one", "[x] one")
    assert toggle_box(TEXT, 1) == TEXT.replace("[X]", "[ ]")


def test_a_line_without_a_box_cannot_be_toggled():
    with pytest.raises(SoloError, match="no task box"):
        toggle_box(TEXT, 5)
