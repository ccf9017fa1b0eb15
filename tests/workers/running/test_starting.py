import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from solo_desktop.core.inbox.needs_you import project_needs
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.questions import ask
from solo_desktop.core.work.outlook import reason_of
from solo_desktop.core.work.settings import project_settings
from tests.repositories import Repository
from tests.workers.shop import Shop, needs_sh


def test_a_diamond_of_scripted_workers_lands_in_order(shop):
    def add(title, *after):
        body = f"```script\nwrite {title}.txt {title}\n```"
        return create_todo(shop.person, NewTodo(title, body=body, blocker_ids=after)).id

    top = add("top")
    add("bottom", add("left", top), add("right", top))
    ran = shop.run("--agent", "scripted")
    assert ran.code == 0, ran
    subjects = shop.subjects()
    assert (subjects[1], sorted(subjects[2:4]), subjects[4:]) == (
        "top",
        ["left", "right"],
        ["bottom"],
    )
    assert shop.read("bottom.txt") == "bottom\n"
    assert "scripted agent" in shop.git("log", "-1", "--format=%b")
    assert (shop.branches(), shop.git("status", "--porcelain")) == (["main"], "")
    assert shop.solo("worktree", "list", "--json").json == {"worktrees": []}


@needs_sh
def test_a_todo_starts_once_on_a_base_that_holds_both_of_its_blockers(shop):
    a, b = shop.add("echo A > A; finish"), shop.add("echo B > B; finish")
    c = shop.add("cat A B > C; finish", after=[a, b])
    assert shop.run().code == 0
    assert (shop.read("C"), len(shop.starts(c))) == ("A\nB\n", 1)


@needs_sh
def test_eight_start_at_once_after_set_up_each_with_the_file_and_its_own_ports(shop):
    shop.commit({".worktreeinclude": ".env\n"})
    shop.write({".env": "KEY=1\n"})
    count = f'$(ls "{shop.notes}" | grep -c set-up)'
    wait_for_all = f"until [ {count} = 8 ]; do sleep 0.05; done"
    setup = f'touch "{shop.notes}/set-up-$SOLO_TODO_ID"; {wait_for_all}; cp .env made-by-set-up'
    shop.set(setup_command=setup)
    script = 'echo $(cat made-by-set-up) $SOLO_PORT > "$notes/$SOLO_TODO_ID.saw"; finish'
    ids = [shop.add(script) for _ in range(8)]
    assert shop.run("--workers", 8).code == 0
    seen = [shop.note(f"{each}.saw").split() for each in ids]
    ports = sorted(int(port) for _, port in seen)
    assert {key for key, _ in seen} == {"KEY=1"}
    assert all(later - earlier >= 10 for earlier, later in pairwise(ports))
    # Neither the copy nor what set-up made is work, so nothing was committed.
    assert len(shop.subjects()) == 2


@needs_sh
def test_no_more_workers_run_than_the_setting_allows(shop):
    shop.set(workers=1)
    alone = (
        'mkdir "$notes/busy" || signal crowded; echo x > $SOLO_TODO_ID; rmdir "$notes/busy"; finish'
    )
    low, high = shop.add(alone, "low", priority="low"), shop.add(alone, "high", priority="high")
    assert shop.run().code == 0
    assert shop.subjects()[1:] == ["high", "low"]
    assert shop.job(low).base == shop.job(high).landing


@needs_sh
def test_an_agent_that_exits_at_once_gets_three_starts_and_then_needs_the_person(shop):
    todo_id = shop.add("echo Not signed in; exit 7")
    for _ in range(2):
        ran = shop.run()
        assert (ran.code, len(shop.starts(todo_id))) == (3, 3)
    assert "#1 Work: needs you" in ran.out
    ((reason, row),) = project_needs(shop.person)
    assert reason == "stuck"
    assert "code 7" in reason_of(shop.person, row)
    assert "Not signed in" in reason_of(shop.person, row)

    shop.script(todo_id, "finish")
    assert shop.solo("todo", "start", todo_id).code == 0
    assert shop.run().code == 0


@needs_sh
def test_three_todos_failing_in_a_row_pause_the_run(shop):
    shop.set(setup_command="echo no network; exit 1", workers=1)
    ids = [shop.add("finish") for _ in range(4)]
    ran = shop.run()
    assert (ran.code, "3 todos in a row" in ran.out) == (3, True)
    assert [shop.todo(each).stage for each in ids] == ["stuck", "stuck", "stuck", None]
    assert "no network" in shop.job(ids[0]).reason
    assert shop.starts(ids[0]) == []


@needs_sh
@pytest.mark.parametrize(
    ("title", "branch"), [("--force $(x) ../..", "solo/1-force-x"), ("登录", "solo/1")]
)
def test_any_title_gives_a_safe_branch_and_folder(shop, title, branch):
    todo_id = shop.add("git branch --show-current > branch; finish", title)
    assert shop.run().code == 0
    assert (shop.read("branch").strip(), shop.subjects()[-1]) == (branch, title)
    assert (
        shop.starts(todo_id)[0].parent.parent == shop.person.store.home.path.resolve() / "worktrees"
    )


@needs_sh
def test_a_project_in_a_subfolder_starts_its_workers_there(store, tmp_path):
    repository = Repository.create(tmp_path / "mono", {"web/index.html": "x"})
    shop = Shop(repository.folder / "web")
    shop.open(store, tmp_path / "notes")
    shop.add("echo y > new.html; finish")
    assert shop.run().code == 0
    assert repository.names() == ["web/index.html", "web/new.html"]


@needs_sh
def test_the_runner_passes_over_questions_backlog_and_what_is_someone_elses(shop):
    ask(shop.person, "Which?")
    others = [shop.add("finish", status="backlog"), shop.add("finish", assignee="me")]
    untagged, tagged = shop.add("finish"), shop.add("finish", tags=["api"])
    assert shop.run("--tag", "API").code == 0
    assert (len(shop.starts(tagged)), shop.starts(untagged)) == (1, [])
    ran = shop.run()
    assert ran.code == 3
    assert "waits for your answer" in ran.out
    assert "is assigned to You" in ran.out
    assert [shop.starts(each) for each in others] == [[], []]


@needs_sh
@pytest.mark.parametrize("allowed", [False, True])
def test_a_todo_that_an_agent_creates_during_a_run_waits_unless_leads_may_dispatch(shop, allowed):
    shop.set(leads_may_dispatch=allowed)
    shop.add("solo-desktop todo add More; finish")
    shop.script(2, "finish")
    ran = shop.run()
    assert (ran.code, len(shop.starts(2))) == ((0, 1) if allowed else (3, 0))
    assert ("waits for you to start it" in ran.out) is not allowed


def test_the_first_start_asks_and_agreeing_changes_only_the_target(shop):
    shop.add("finish")
    before = project_settings(shop.person)
    ran = shop.solo("run", "--agent", "scripted")
    assert (ran.code, shop.todo(1).stage, shop.branches()) == (3, None, ["main"])
    assert "--yes" in ran.err
    assert "Nothing is pushed" in ran.err
    assert shop.run("--agent", "scripted").code == 0
    assert project_settings(shop.person) == before._replace(target_branch="main")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda shop: shop.git("switch", "--detach"), "on no branch"),
        (lambda shop: shop.git("switch", "--orphan", "new"), "no commit yet"),
        (lambda shop: shop.git("config", "user.name", ""), "Set user.name"),
        (lambda shop: (shop.folder / ".git").rename(shop.notes / "git"), "need a git repository"),
        (lambda shop: shop.set(target_branch="gone"), "no branch gone"),
        (
            lambda shop: change_settings(shop.person.store, agent_command="nothing"),
            "not on your PATH",
        ),
        (
            lambda shop: change_settings(shop.person.store, default_agent="shell"),
            "cannot be a worker",
        ),
        (lambda shop: change_settings(shop.person.store, worktree_folder=shop.folder), "inside"),
    ],
)
def test_what_would_stop_every_worker_is_said_and_changes_nothing(shop, spoil, words):
    todo = shop.todo(shop.add("finish"))
    spoil(shop)
    ran = shop.run()
    assert (ran.code, shop.todo(todo.id)) == (1, todo)
    assert words in ran.err


@needs_sh
def test_nothing_starts_in_the_projects_folder_if_no_worktree_can_be_made(shop):
    (shop.notes / "file").touch()
    change_settings(shop.person.store, worktree_folder=shop.notes / "file")
    todo_id = shop.add("finish")
    assert (shop.run().code, shop.todo(todo_id).stage, shop.starts(todo_id)) == (3, "stuck", [])


@needs_sh
def test_a_worktree_that_was_deleted_by_hand_comes_back_from_its_snapshot(shop):
    shop.set(review=True)
    todo_id = shop.add("echo $start >> log; finish")
    shop.run()
    shutil.rmtree(Path(shop.job(todo_id).folder))
    shop.solo("todo", "send-back", todo_id, "Again")
    shop.run()
    assert shop.worktree(todo_id).read("log") == "1\n2\n"
