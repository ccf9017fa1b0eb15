from PySide6.QtWidgets import QAbstractButton

from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.loading import list_scratchpads
from solo_desktop.core.scratchpads.removing import transfer_scratchpad
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.store.index.entries import Record
from tests.ui.document.reading import click, shown_text


def test_links_show_their_targets_title_and_follow_a_rename(show, drawn, scope, places):
    pad, todo = create_scratchpad(scope, "Research"), create_todo(scope, NewTodo("Pay"))
    text = f"[[research]], [[Research#Goal]], [[Research|mine]], {pad.url}, <{todo.url}>"
    reader = show(text, Record("scratchpad", create_scratchpad(scope, "Plan", text).id))
    assert shown_text(reader) == "Research, Research › Goal, mine, Research, #1 Pay"
    update_scratchpad(scope, pad.id, name="Findings")
    create_scratchpad(scope, "Research")
    assert shown_text(drawn(reader)) == "Findings, Findings › Goal, mine, Findings, #1 Pay"
    click(reader, 1)
    click(reader, 4)
    assert [(place.view, place.record_id, place.section) for place in places] == [
        ("scratchpads", pad.id, "Goal"),
        ("todos", todo.id, None),
    ]


def test_an_address_follows_its_scratchpad_to_another_project(show, scope, other_project, places):
    pad = create_scratchpad(scope, "Moved")
    transfer_scratchpad(scope, pad.id, other_project.project_id)
    click(show(pad.url), 0)
    assert [(p.project_id, p.record_id) for p in places] == [(other_project.project_id, pad.id)]


def test_a_link_to_no_scratchpad_offers_to_create_it(show, drawn, scope, window, places):
    reader = show("[[Later]]")
    assert shown_text(reader) == "[[Later]]"
    click(reader, 0)
    assert list_scratchpads(scope).total == 0
    next(b for b in window.findChildren(QAbstractButton) if b.text() == "Create").click()
    assert shown_text(drawn(reader)) == "Later"
    assert [place.record_id for place in places] == [list_scratchpads(scope).items[0].id]


def test_only_a_path_that_exists_in_the_project_opens(show, folder, context, monkeypatch):
    (folder / "src").mkdir()
    for path in (folder / "src" / "app.py", folder / "Makefile", folder.parent / "outside.py"):
        path.touch()
    opened = []
    monkeypatch.setattr(context, "open_file", lambda *place: opened.append(place))
    reader = show(
        "At src/app.py:40. See `src/app.py`, [it](src/app.py#L7), `Makefile:3`; not src/gone.py, "
        "`../outside.py`, `.git/HEAD` or e.g. this."
    )
    for number, _ in enumerate(reader.visible_targets()):
        click(reader, number)
    app = folder / "src" / "app.py"
    assert opened == [(app, 40), (app, None), (app, 7), (folder / "Makefile", 3)]


def test_a_footnote_and_its_reference_lead_to_each_other(show):
    reader = show("Claim[^a]\n\n" + "words\n\n" * 40 + "[^a]: The source.\n")
    click(reader, 0)
    assert [target.link.kind for target in reader.visible_targets()] == ["back"]
    click(reader, 0)
    assert reader.top_block == 0
