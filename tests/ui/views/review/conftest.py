import pytest

from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from tests.repositories import Repository
from tests.ui.driving import press
from tests.ui.hosted import hosted, person, until
from tests.workers.conftest import shop

__all__ = ["hosted", "person", "shop", "until"]


class OwnWork:
    """A todo that an agent does in a worktree of its own making."""

    def __init__(self, shop, connect, folder, before):
        shop.set(review=True)
        if before:
            shop.commit(before)
        shop.git("worktree", "add", "--quiet", "-b", "feature", str(folder))
        self.worktree, self.agent = Repository(folder), connect("ada", folder=folder)
        self.id = create_todo(shop.person, NewTodo("Work", "- [x] Signs\n- [ ] Expires\n")).id
        self.agent.do(next_todo, self.id)

    def finish(self, files):
        self.worktree.commit(files)
        self.agent.do(complete_todo, self.id, comment="It works")


@pytest.fixture
def own_work(shop, connect, tmp_path):
    return lambda before=None: OwnWork(shop, connect, tmp_path / "feature", before)


@pytest.fixture
def keys(settle):
    def keys(*sequence):
        for key in sequence:
            press(key)
            settle()

    return keys


@pytest.fixture
def review_of(own_work, show_view):
    """`review_of(before, after)` opens the Changes view on finished work."""

    def review_of(before, after):
        work = own_work(before)
        work.finish(after)
        return show_view("review", work.id)

    return review_of
