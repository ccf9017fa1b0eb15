from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit

from solo_desktop.core.todos.comments import latest_comments
from solo_desktop.core.todos.listing import todo_ids
from solo_desktop.ui.views.review import work_reader
from solo_desktop.ui.views.todos.marks import describe
from tests.ui.driving import button, click, press, type_text
from tests.ui.views.review.reading import on_screen
from tests.workers.shop import needs_sh

pytestmark = needs_sh


def in_review(shop, script="echo new > b.txt; finish"):
    shop.set(review=True)
    todo_id = shop.add(script)
    assert shop.run().code == 3
    return todo_id


def answer(text):
    """Returns all that the dialog said."""
    dialog = QApplication.activeModalWidget()
    said = [each.text() for each in dialog.findChildren(QLabel)]
    said += [each.toPlainText() for each in dialog.findChildren(QPlainTextEdit)]
    window = dialog.parent()
    click(dialog.buttons[text])
    window.activateWindow()
    return "\n".join(said)


def banner(view):
    return (
        f"{view.banner.title.text()} {view.banner.text.text()}" if view.banner.isVisible() else ""
    )


def test_one_key_merges_and_ctrl_z_asks_and_then_reverts(shop, window, show_view, keys, settle):
    shop.set(check_command="echo all is well")
    view = show_view("review", in_review(shop))
    check = view.page.summary.check
    assert (check.words.text(), check.output) == ("The check passed", "all is well")
    keys("A")
    assert (shop.read("b.txt"), shop.todo(1).status) == ("new\n", "completed")
    assert window.toast.label.text() == f"Merged #1 into main as {shop.head[:7]}"
    assert banner(view) == f"Merged. It is on main as {shop.head[:7]}."
    keys("Ctrl+Z")
    assert shop.read("b.txt") == "new\n"
    answer("Revert")
    settle()
    assert (shop.read("b.txt"), shop.todo(1).status) == ("b\n", "open")


def test_completing_a_workers_todo_says_that_it_is_only_approved(shop, window, show_view, keys):
    show_view("todos", in_review(shop))
    keys("Escape", "D")
    assert window.toast.label.text() == "Approved #1 for merging"
    assert shop.todo(1).stage == "merging"


def test_an_approval_covers_only_what_was_shown(shop, window, show_view, keys):
    view = show_view("review", in_review(shop))
    shop.worktree(1).write({"unseen.txt": "x\n"})
    keys("A")
    assert shop.todo(1).in_review and "changed more" in window.toast.label.text()
    assert banner(view).startswith("The work has changed.") and len(view.page.diff.files) == 1
    keys("A")
    assert shop.subjects() == ["Start"]
    keys("U", "A")
    assert "unseen.txt" in shop.names()


def test_the_list_of_files_in_needs_you_does_not_count_as_having_seen_them(shop, show_view, keys):
    in_review(shop)
    shop.worktree(1).write({"b.txt": "unseen\n"})
    view = show_view("needs_you")
    keys("A")
    assert shop.subjects() == ["Start"] and "changed more" in view.detail.panel.warnings.text()


def test_needs_you_leads_to_the_changes_and_back_and_moves_on_after_approving(
    shop, window, show_view, keys
):
    in_review(shop)
    shop.add("", "Mine", assignee="user")
    view = show_view("needs_you")
    assert view.detail.panel.changes.size_label.text() == "1 file, +1 −1"
    keys("I")
    assert "Added line 1: new" in on_screen(window.navigator.view)
    keys("Esc", "R")
    type_text("Thanks")
    keys("Esc", "A")
    assert (shop.read("b.txt"), view.detail.item.about.title) == ("new\n", "Mine")
    assert "Thanks" in [each.body for each in latest_comments(shop.person, 1, 5)]


def test_an_unsent_reply_follows_the_person_between_needs_you_and_the_changes(
    own_work, window, show_view, keys
):
    own_work().finish({"c": "x\n"})
    panel = show_view("needs_you").detail.panel
    keys("R")
    type_text("one")
    keys("Esc", "I", "R")
    type_text(" two")
    keys("Esc", "Esc")
    assert panel.reply.text == "one two"


def test_a_stuck_workers_changes_can_be_seen_and_discarded_from_needs_you(
    shop, show_view, keys, settle
):
    shop.add("echo half > c; exit 1")
    shop.run()
    panel = show_view("needs_you").detail.panel
    assert panel.verdicts.changes.size_label.text() == "1 file, +1 −0"
    keys("A")
    assert "has not said that it is done" in answer("Cancel")
    settle()
    click(button(panel, "Discard…"))
    settle()
    answer("Discard")
    settle()
    assert (shop.todo(1).status, shop.job(1).outcome) == ("open", "discarded")


def test_a_merge_that_the_persons_edit_is_in_the_way_of_says_so(shop, show_view, keys):
    view = show_view("review", in_review(shop))
    shop.write({"b.txt": "mine\n"})
    keys("A")
    assert "b.txt" in banner(view) and (shop.read("b.txt"), shop.todo(1).in_review) == (
        "mine\n",
        True,
    )


def test_a_merge_shows_its_progress_and_quitting_does_not_wait_for_the_check(
    shop, show_view, open_window, until
):
    view = show_view("review", in_review(shop))
    shop.set(check_command="sleep 600")
    press("A")
    until(lambda: banner(view) == "Approved. Running sleep 600 with the latest main merged in…")
    assert "Merging" in describe(shop.todo(1))
    open_window()
    assert (shop.todo(1).stage, shop.processes(), shop.subjects()) == ("merging", [], ["Start"])


def test_after_a_send_back_the_same_worker_goes_on_and_only_its_new_change_can_be_shown(
    shop, hosted, show_view, keys, until, settle
):
    view = show_view("review", in_review(shop, 'echo $start > "file$start"; finish'))
    keys("R")
    type_text("One more")
    keys("Ctrl+Return")
    until(lambda: shop.todo(1).in_review and len(shop.starts(1)) == 2)
    settle()
    keys("U", "Shift+S")
    assert on_screen(view) == ["file2, New", "Added line 1: 2"]
    keys("Shift+S")
    assert [file.name for file in view.page.diff.files] == ["file1", "file2"]


def test_approving_without_merging_marks_the_todo_which_can_be_merged_later(
    shop, show_view, keys, settle
):
    view = show_view("review", in_review(shop))
    shop.add("", "Other")
    keys("Shift+A")
    assert shop.subjects() == ["Start"] and "Not merged" in describe(shop.todo(1))
    todos = show_view("todos")
    keys("F")
    type_text("not merged")
    settle()
    keys("Return")
    assert todo_ids(shop.person, todos.browser.filters.wanted) == [1]
    report = show_view("activity").catch_up.report
    assert [entry.id for entry in report.topics["not_merged"].items] == [1]
    show_view("review", 1)
    click(button(view, "Merge"))
    settle()
    assert shop.read("b.txt") == "new\n" and not shop.todo(1).is_unmerged


def test_discard_names_what_it_will_not_keep_and_can_be_undone(
    shop, window, show_view, keys, settle
):
    script = "mkdir build; echo x > build/out; echo y > y; finish --comment 'Wrote y'"
    view = show_view("review", in_review(shop, script))
    folder = shop.worktree(1).folder
    keys("Shift+D")
    assert "build/" in answer("Discard")
    settle()
    assert not folder.exists() and banner(view).startswith("Discarded.")
    click(window.toast.button)
    settle()
    assert (shop.worktree(1).read("y"), shop.todo(1).stage) == ("y\n", "stopped")
    keys("A")
    assert "Wrote y" in shop.git("log", "-1")


def test_a_file_that_is_first_read_as_its_worktree_goes_is_read_from_the_snapshot(
    shop, show_view, keys
):
    in_review(shop)
    view = show_view("review", 1)
    review, reading = view.review, view.reading
    shop.solo("todo", "discard", 1)
    view.page.clear()
    view.page.show_work(review, reading)
    keys("J")
    assert on_screen(view)[-1] == "Added line 1: new"


def test_an_agents_own_commits_are_merged_after_a_word_on_what_stays_behind(
    shop, own_work, show_view, keys, settle
):
    work = own_work()
    work.finish({"a.txt": "committed\n"})
    work.worktree.write({"a.txt": shop.read("a.txt"), "b.txt": "uncommitted\n"})
    view = show_view("review", work.id)
    # The edit that takes the committed line back must not hide it.
    assert on_screen(view)[-1] == "Added line 1: committed"
    assert "+committed" in shop.solo("todo", "diff", work.id).out
    keys("Shift+S")
    assert on_screen(view)[-1] == "Added line 1: uncommitted"
    assert view.page.summary.boxes.note.text() == "1 of 2 ticked"
    keys("A")
    assert "uncommitted edits to 2 files" in answer("Approve")
    settle()
    assert (shop.read("a.txt"), shop.read("b.txt")) == ("committed\n", "b\n")
    assert work.worktree.read("b.txt") == "uncommitted\n"


def test_a_failed_check_on_an_agents_own_work_offers_its_output(shop, window, review_of, keys):
    review_of({}, {"c": "x\n"})
    shop.set(check_command="echo 3 tests fail; false")
    keys("A")
    assert window.toast.label.text().startswith("#1 is not merged.") and shop.todo(1).in_review
    click(window.toast.button)
    assert answer("Close").endswith("\n3 tests fail")


def test_work_in_progress_is_followed_without_changing_under_the_reader(
    own_work, window, show_view, keys, until, monkeypatch
):
    monkeypatch.setattr(work_reader, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(work_reader, "_REST_FACTOR", 1)
    work = own_work()
    show_view("todos", work.id)
    keys("I")
    view = window.navigator.view
    assert view.page.empty.isVisible() and not view.header.approve_button.isVisible()
    work.worktree.write({"c": "first\n"})
    until(lambda: "Added line 1: first" in on_screen(view))
    work.worktree.write({"c": "second\n"})
    until(lambda: banner(view))
    assert "Added line 1: first" in on_screen(view)
    press("U")
    until(lambda: "Added line 1: second" in on_screen(view))


def test_catch_up_gives_each_merge_its_commit_and_each_failure_its_cause(
    shop, window, show_view, keys, settle
):
    shop.add("echo 1 > one; finish", "Lands")
    shop.add("exit 7", "Crashes")
    shop.run()
    view = show_view("activity")
    heading, landed, other_heading, stuck, *_ = view.catch_up.list.lines.rows
    assert (heading.text, landed.facts) == ("Merged", f"custom worker · main {shop.head[:7]}")
    assert (other_heading.text, stuck.text) == ("Not merged", "Crashes") and "code 7" in stuck.note
    keys("V")
    rows = view.log.list.lines.rows
    view.log.list.select_row(
        next(n for n, line in enumerate(rows) if line.value.kind == "todo_merged")
    )
    keys("U")
    answer("Revert")
    settle()
    assert "one" not in shop.names()


def test_clean_up_removes_a_worktree_only_once_its_work_is_merged(shop, show_view, keys):
    shop.set(review=True)
    for name in ("one", "two"):
        shop.add(f"echo x > {name}; finish", name)
    shop.run()
    shop.solo("todo", "approve", 1, "--no-merge")
    shop.git("merge", "--quiet", shop.job(1).branch)
    page = show_view("activity").worktrees
    keys("W")
    assert [line.facts.split(" · ")[0] for line in page.list.lines.rows] == ["Merged", "In review"]
    assert page.caption.text().startswith("2 worktrees, ")
    keys("Shift+C")
    assert [shop.worktree(each).folder.exists() for each in (1, 2)] == [False, True]


def test_shell_here_is_in_the_worktree_and_is_not_the_worker(
    shop, window, show_view, keys, until, monkeypatch
):
    monkeypatch.setenv("SHELL", "/bin/sh")
    show_view("review", in_review(shop))
    keys("T")
    until(window.services.terminals.running)
    type_text('echo "$(cat b.txt), todo ${SOLO_TODO_ID:-none}"')
    press("Return")
    until(lambda: "new, todo none" in window.services.terminals.on_show.text())
