from solo_desktop.__main__ import main
from solo_desktop.core.projects.registry import get_project
from solo_desktop.core.todos.completing import send_back
from solo_desktop.core.todos.listing import TodoFilter, todo_ids
from solo_desktop.core.work.reviewing import load_review
from solo_desktop.store.home import Home
from solo_desktop.ui.sample.shop import sample_project
from solo_desktop.workers.git import command
from solo_desktop.workers.reading import change_since_send_back, read_work
from solo_desktop.workers.scripted import SIGNATURE
from tests.repositories import Repository


def test_the_demos_workers_merge_two_todos_and_bring_a_third_to_review(tmp_path):
    with sample_project(Home.default(), tmp_path) as person:
        shop = Repository(get_project(person.store, person.project_id).path)
        queued = todo_ids(person, TodoFilter(with_worker=True))
        run = ["run", "--project", str(shop.folder), "--agent", "scripted"]
        run += [f"--todo={each}" for each in queued]
        assert main(run) == 3
        assert sorted(shop.subjects()[1:]) == [
            "Give each request an id",
            "Show prices with two decimals",
        ]
        (todo_id,) = todo_ids(person, TodoFilter(in_review=True))
        review = load_review(person, todo_id)
        assert [box.is_met for box in review.boxes] == [True, True, False]
        assert review.job.last_check.passed and review.closing_comment.body.endswith(SIGNATURE)
        assert len(read_work(person, todo_id).change.files) == 3

        send_back(person, todo_id, "Keep it for 90 days")
        assert main(run) == 3
        assert all(box.is_met for box in load_review(person, todo_id).boxes)
        (file,) = change_since_send_back(read_work(person, todo_id)).files
        assert file.path == "auth/login_log.py"


def test_without_git_the_demo_still_has_something_to_review(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "find_program", lambda name: None)
    with sample_project(Home.default(), tmp_path) as person:
        assert len(todo_ids(person, TodoFilter(in_review=True))) == 1
        assert todo_ids(person, TodoFilter(with_worker=True)) == []
