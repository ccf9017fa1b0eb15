from pathlib import Path

from solo_desktop.core.history.events import select_events
from solo_desktop.core.undo.undoing import undo_events
from solo_desktop.workers.landing.undoing import can_take_back, undo_merge
from tests.workers.shop import needs_sh

pytestmark = needs_sh


def events_of(shop, todo_id):
    with shop.person.read() as db:
        return select_events(db, "WHERE e.todo_id = ? ORDER BY e.id", (todo_id,))


def test_work_that_could_not_be_committed_comes_back_whole_after_a_discard(shop):
    shop.commit({".worktreeinclude": ".env\n"})
    shop.write({".env": "KEY=1\n"})
    shop.break_signing()
    own_commit = "echo c > c; git add c; git commit -q --no-gpg-sign -m Own"
    rest = (
        "echo edited > a.txt; rm b.txt; echo n > new; echo KEY=2 > .env; mkdir build; touch build/o"
    )
    todo_id = shop.add(f"{own_commit}; {rest}; finish")
    ran = shop.run()
    assert (ran.code, "cannot commit as you" in ran.out) == (3, True)
    worktree = shop.worktree(todo_id)
    head = worktree.head

    said = shop.solo("todo", "discard", todo_id).out
    assert said.endswith("These ignored files were not kept:\n  build/\n")
    assert (worktree.folder.exists(), shop.branches()) == (False, ["main"])
    todo = shop.todo(todo_id)
    assert (todo.is_ready, todo.assignees) == (True, ())
    shop.git("gc", "--quiet", "--prune=now")
    assert "KEY=" not in shop.git("log", "--all", "-p")

    shop.git("branch", "solo/1-work")
    assert "Rename that first" in shop.solo("todo", "undo-discard", todo_id).err
    shop.git("branch", "-m", "solo/1-work", "mine")
    assert shop.solo("todo", "undo-discard", todo_id).code == 0
    assert worktree.head == head
    assert worktree.git("status", "--porcelain") == " M a.txt\n D b.txt\n?? new"
    assert [worktree.read(name) for name in ("a.txt", "new", ".env")] == [
        "edited\n",
        "n\n",
        "KEY=2\n",
    ]
    shop.git("config", "commit.gpgsign", "false")
    assert shop.solo("todo", "approve", todo_id).code == 0
    assert (shop.read("new"), shop.read(".env")) == ("n\n", "KEY=1\n")


def test_a_worktree_that_cannot_be_saved_stays(shop):
    shop.set(review=True)
    todo_id = shop.add("echo x > x; finish")
    shop.run()
    shop.worktree(todo_id).write({"unsaved": "x"})
    shop.hook("reference-transaction", 'test "$1" != prepared')
    assert shop.solo("todo", "discard", todo_id).code == 1
    assert (shop.todo(todo_id).stage, shop.worktree(todo_id).read("unsaved")) == ("stopped", "x")


def test_a_worktree_with_a_nested_repository_stays_until_that_is_moved(shop):
    todo_id = shop.add("git init -q vendor; echo x > vendor/x; echo y > y; finish")
    shop.run()
    shop.solo("todo", "discard", todo_id)
    folder = Path(shop.job(todo_id).folder)
    (listed,) = shop.solo("worktree", "list", "--json").json["worktrees"]
    assert ("vendor" in listed["kept_because"], listed["bytes"] > 0) == (True, True)
    (folder / "vendor").rename(shop.notes / "vendor")
    assert shop.solo("worktree", "clean").out == f"Removed {folder}\n"


def test_text_that_a_worker_wrote_where_git_ignores_it_outlives_the_merge(shop):
    shop.commit({".gitignore": ".env*\nlib/\nmodules/\n", ".worktreeinclude": ".env\n"})
    shop.write({".env": "KEY=1\n"})
    written = "mkdir lib; echo code > lib/util.py; echo KEY= > .env.example"
    built = "printf '\\0' > lib/util.pyc; ln -s /etc lib/link; mkdir modules; cd modules"
    shop.add(f"{written}; {built}; seq 200 | split -l 1; finish")
    assert (shop.run().code, shop.job(1).is_removed) == (0, True)
    (kept,) = (shop.person.store.home.path / "kept").iterdir()
    files = {each.name: each.read_bytes() for each in kept.rglob("*") if not each.is_dir()}
    assert files == {"util.py": b"code\n", ".env.example": b"KEY=\n"}


def test_clearing_away_leaves_what_a_link_points_to(shop):
    shop.write({"build/cache": "precious"})
    shop.write({".git/info/exclude": "build\n"})
    shop.set(setup_command='ln -s "$SOLO_PROJECT_FOLDER/build" build')
    todo_id = shop.add("cat build/cache > seen; finish")
    assert (shop.run().code, shop.job(todo_id).is_removed) == (0, True)
    assert (shop.read("seen"), shop.read("build/cache")) == ("precious", "precious")


def test_undoing_a_merge_adds_a_revert_and_reopens_the_todo(shop):
    first, second = (
        shop.add("echo $start > 1; finish", "One"),
        shop.add("echo 2 > 2; finish", "Two"),
    )
    shop.run("--workers", 1)
    shop.write({"b.txt": "mine"})
    events = events_of(shop, first)
    # The core's own undo cannot reach git, so it must leave the status alone.
    undo_events(shop.person, [event.id for event in events[1:]])
    assert shop.todo(first).status == "completed"

    (merge,) = filter(can_take_back, events)
    undo_merge(shop.person, merge.todo_id)
    assert shop.subjects() == ["Start", "One", "Two", 'Revert "One"']
    assert (shop.todo(first).is_ready, shop.todo(second).status) == (True, "completed")
    assert ("1" in shop.names(), shop.read("2"), shop.read("b.txt")) == (False, "2\n", "mine")
    assert shop.solo("todo", "undo-merge", first).code == 1
    assert (shop.run().code, shop.read("1")) == (0, "2\n")
