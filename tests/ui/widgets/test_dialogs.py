from solo_desktop.ui.widgets.dialogs import confirm


def test_a_question_is_no_taller_than_its_text(window):
    title = "Restore the backup of 25 Dec 2026, 06:28?"
    dialog = confirm(window, title, "Every project goes back. " * 7, "Restore", print)
    assert dialog.height() == dialog.heightForWidth(dialog.width())
