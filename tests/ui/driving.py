"""Using the window as a person does."""

from PySide6.QtCore import QDeadlineTimer, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit

from solo_desktop.ui.shell.window import MainWindow


def focused():
    popup = QApplication.activePopupWidget()
    if popup is not None:
        return popup.focusWidget() or popup
    return QApplication.focusWidget() or QApplication.activeWindow()


def catch_up():
    """Let the last key take effect. Keys sent straight to a widget cannot be held until then."""
    windows = [each for each in QApplication.topLevelWidgets() if isinstance(each, MainWindow)]
    deadline = QDeadlineTimer(20_000)
    while any(each.type_ahead.is_waiting for each in windows):
        assert not deadline.hasExpired()
        # QTest.qWait would keep the interpreter from the threads that are being waited for.
        turn = QEventLoop()
        QTimer.singleShot(1, turn, turn.quit)
        turn.exec()


def rush(*keys):
    """Keys ("Return") and lower-case words, by the keyboard's own route and without waiting."""
    for key in keys:
        strokes = [key] if key[0].isupper() else key
        for stroke in strokes:
            window = QApplication.focusWindow()
            if len(stroke) == 1:
                QTest.keyClick(window, stroke.lower())
            else:
                combination = QKeySequence(stroke)[0]
                QTest.keyClick(window, combination.key(), combination.keyboardModifiers())


def press(*keys):
    """Keys as the action table writes them, such as "Ctrl+K"."""
    for key in keys:
        catch_up()
        combination = QKeySequence(key)[0]
        QTest.keyClick(focused(), combination.key(), combination.keyboardModifiers())
        QApplication.processEvents()


def type_text(text):
    catch_up()
    QTest.keyClicks(focused(), text)


def click(widget):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
    QApplication.processEvents()


def button(parent, text):
    (found,) = (
        b for b in parent.findChildren(QAbstractButton) if b.isVisible() and b.text() == text
    )
    return found


def choose_from_menu(text):
    menu = QApplication.activePopupWidget()
    (entry,) = (each for each in menu.actions() if each.text().partition("\t")[0] == text)
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(entry).center())
    QApplication.processEvents()


def choose_path(path):
    """Answer the open file dialog."""
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
