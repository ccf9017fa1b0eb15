import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from solo_desktop.core import drafts, limits
from solo_desktop.core.history.versions import list_revisions, version_at
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.editing import update_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.store.database import write_lock
from solo_desktop.ui.document import draft
from solo_desktop.ui.document.diff_view import DiffView
from solo_desktop.ui.document.drafting import Drafting
from solo_desktop.ui.document.editor import SourceEditor
from solo_desktop.ui.document.history import HistoryPanel, show_history
from solo_desktop.ui.document.records import TodoRecord
from solo_desktop.ui.document.title_edit import TitleEdit
from solo_desktop.ui.widgets.layout import Panel, column

CTRL = Qt.KeyboardModifier.ControlModifier


class Form(Panel):
    def __init__(self, context, record):
        super().__init__(column())
        self.title, self.editor, self.record = TitleEdit(), SourceEditor(), record
        self.drafting = Drafting(context, self, {"title": self.title, "body": self.editor})
        self.bar = self.drafting.bar
        for widget in (self.bar, self.title, self.editor):
            self.layout().addWidget(widget)
        self.reload()
        self.resize(600, 500)
        self.show()

    def reload(self):
        self.drafting.open(self.record, self.record.load())

    def type(self, text, at=3):
        self.editor.select(at, at)
        QTest.keyClicks(self.editor, text)

    def press(self, button):
        QTest.mouseClick(self.bar.buttons[button], Qt.MouseButton.LeftButton)


@pytest.fixture
def todo(scope):
    return create_todo(scope, NewTodo("Title", "one\ntwo\nthree\n"))


@pytest.fixture
def make_form(qtbot, context, scope, todo):
    def make_form():
        form = Form(context, TodoRecord(scope, todo.id))
        qtbot.addWidget(form)
        return form

    return make_form


@pytest.fixture
def form(make_form):
    return make_form()


@pytest.fixture
def agent_writes(connect, scope, todo):
    writer = connect("claude")

    def write(**fields):
        revision = get_todo(scope, todo.id).revision
        writer.do(update_todo, todo.id, expected_revision=revision, **fields)

    return write


@pytest.fixture
def conflict(form, agent_writes, settle):
    form.type(" mine")
    agent_writes(body="one theirs\ntwo\nthree\nfour\n")
    form.reload()
    settle()
    return form


def body(form):
    return form.record.load().texts["body"]


def test_typing_saves_by_itself_and_leaves_no_draft_file(form, qtbot, context):
    form.type("!")
    assert form.drafting.status == "Saving…"
    qtbot.waitUntil(lambda: form.drafting.status == "Saved")
    assert body(form) == "one!\ntwo\nthree\n"
    assert drafts.draft_keys(context.home) == []


def test_text_that_ends_as_it_began_is_never_saved(form, settle):
    form.type("x")
    QTest.keyClick(form.editor, Qt.Key.Key_Backspace)
    form.drafting.close()
    settle()
    assert form.record.load().revision == 1


def test_an_agents_other_changes_merge_while_the_cursor_stays(form, agent_writes, settle, scope):
    form.type(" mine", at=7)
    agent_writes(body="zero\none\ntwo\nthree\nfour\n", title="Renamed", priority="high")
    form.reload()
    QTest.keyClicks(form.editor, " too")
    settle()
    QTest.keyClicks(form.editor, "!")
    form.drafting.flush()
    settle()
    assert body(form) == form.editor.text() == "zero\none\ntwo mine too!\nthree\nfour\n"
    assert form.title.text() == "Renamed"
    assert get_todo(scope, form.record.id).priority == "high"
    assert form.bar.isHidden()


def test_saves_queued_behind_each_other_do_not_conflict(form, context, settle):
    gate = threading.Event()
    context.write(gate.wait)
    for letter in "abc":
        form.type(letter)
        form.drafting.flush()
    gate.set()
    settle()
    assert (body(form), form.drafting.status) == ("onecba\ntwo\nthree\n", "Saved")


def test_an_overlap_keeps_both_texts_and_names_the_writer(conflict, settle):
    assert conflict.bar.title.text() == "Revision conflict"
    assert conflict.bar.text.text().startswith("claude also changed the highlighted lines.")
    assert all(name in conflict.bar.text.text() for name in conflict.bar.buttons)
    bands = dict(conflict.drafting.highlights)
    [(mark, top, bottom)] = bands["body"].placed_marks()
    assert mark.lines == range(1)
    assert top <= conflict.editor.cursorRect().center().y() <= bottom
    assert bands["title"].isHidden()
    assert conflict.editor.text().startswith("one mine")
    assert body(conflict).startswith("one theirs")
    conflict.press("Copy draft")
    assert QGuiApplication.clipboard().text() == "one mine\ntwo\nthree\n"
    conflict.press("Compare")
    settle()
    changed = [(b.kind, b.text) for b in conflict.findChild(DiffView).blocks if b.kind != "same"]
    assert changed == [("removed", "one theirs"), ("added", "one mine")]


def test_retry_save_wins_only_the_lines_that_overlap(conflict, settle, scope):
    conflict.press("Retry save")
    settle()
    assert body(conflict) == conflict.editor.text() == "one mine\ntwo\nthree\nfour\n"
    assert version_at(scope, "todo", conflict.record.id, 2).text.startswith("one theirs")
    assert conflict.bar.isHidden()


def test_reload_latest_drops_the_draft_but_undo_brings_it_back(conflict, settle, context):
    conflict.press("Reload latest")
    settle()
    assert conflict.editor.text() == "one theirs\ntwo\nthree\nfour\n"
    assert conflict.bar.isHidden()
    assert drafts.draft_keys(context.home) == []
    QTest.keyClick(conflict.editor, Qt.Key.Key_Z, CTRL)
    assert conflict.editor.text() == "one mine\ntwo\nthree\n"


def test_a_draft_in_conflict_survives_switching_away_and_a_restart(conflict, make_form, settle):
    conflict.drafting.close()
    settle()
    conflict.reload()
    for form in (conflict, make_form()):
        settle()
        assert form.editor.text().startswith("one mine")
        assert form.bar.isVisible()


def test_while_the_database_is_locked_the_draft_is_kept_and_a_new_run_saves_it(
    form, make_form, context, settle
):
    context.store.write_patience = 0.01
    with write_lock(context.home):
        form.type(" kept")
        form.drafting.flush()
        settle()
    assert form.bar.title.text() == form.drafting.status == "Not saved"
    assert "has been writing" in form.bar.text.text()
    assert form.drafting.quit_question() is None
    restarted = make_form()
    settle()
    assert body(restarted) == restarted.editor.text() == "one kept\ntwo\nthree\n"


def test_a_failed_save_is_tried_again_by_itself(make_form, context, settle, qtbot, monkeypatch):
    monkeypatch.setattr(draft, "RETRY_MS", 20)
    form, context.store.write_patience = make_form(), 0.01
    with write_lock(context.home):
        form.type("!")
        form.drafting.flush()
        qtbot.waitUntil(form.bar.isVisible)
    qtbot.waitUntil(form.bar.isHidden)
    assert body(form).startswith("one!")


def test_quitting_asks_only_when_a_draft_could_be_written_nowhere(form, context, settle):
    (context.home.path / "drafts").write_bytes(b"")
    form.editor.edit_to("x" * (limits.BODY + 1))
    form.drafting.flush()
    settle()
    assert form.bar.title.text() == "Too long to save"
    assert "will be lost" in form.drafting.quit_question()


def test_a_draft_that_the_first_release_left_is_saved(make_form, context, todo, settle):
    (context.home.folder("drafts") / f"todo-{todo.id}.json").write_bytes(
        rb'{"base": {"title": "Title", "body": "one\ntwo\nthree\n"},'
        rb' "texts": {"title": "Title", "body": "one kept\ntwo\nthree\n"}}'
    )
    form = make_form()
    settle()
    assert body(form) == "one kept\ntwo\nthree\n"


@pytest.mark.parametrize("left", [[1], {"base": {}, "texts": {"body": 3}}])
def test_a_malformed_draft_file_is_passed_over(make_form, context, todo, left):
    drafts.keep_draft(context.home, f"todo-{todo.id}", left)
    assert make_form().editor.text() == todo.body


def test_a_title_keeps_a_space_being_typed_and_is_never_saved_empty(form, settle):
    form.title.selectAll()
    for keys, stored in (("\b", "Title"), ("New ", "New"), ("name", "New name")):
        QTest.keyClicks(form.title, keys)
        form.drafting.flush()
        settle()
        assert form.record.load().texts["title"] == stored
    assert form.bar.isHidden()


def test_a_todos_history_shows_each_change_and_restores_one(
    form, agent_writes, context, settle, scope
):
    agent_writes(body="replaced")
    panel = show_history(context, form, form.record, "History").findChild(HistoryPanel)
    settle()
    assert [step.author for step in panel.steps.rows] == ["claude", "You"]
    assert ("added", "replaced") in [(block.kind, block.text) for block in panel.diff.blocks]
    assert not panel.restore_button.isEnabled()
    QTest.keyClick(panel.table, Qt.Key.Key_Down)
    QTest.mouseClick(panel.restore_button, Qt.MouseButton.LeftButton)
    settle()
    assert body(form) == "one\ntwo\nthree\n"
    assert list_revisions(scope, "todo", form.record.id).total == len(panel.steps.rows) == 3


def test_other_words_of_the_line_being_typed_merge_around_the_cursor(form, agent_writes, settle):
    agent_writes(body="The old cart keeps items for a day.\n")
    form.reload()
    form.type(" all", at=len("The old cart keeps"))
    agent_writes(body="The brand new cart keeps items for a week.\n")
    form.reload()
    settle()
    QTest.keyClicks(form.editor, " its")
    form.drafting.flush()
    settle()
    assert body(form) == "The brand new cart keeps all its items for a week.\n"
    assert form.bar.isHidden()
