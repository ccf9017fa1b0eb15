import queue
import shutil
import subprocess
import sys
import threading

import pytest

from solo_desktop.core.projects.registry import update_project
from solo_desktop.core.settings import change_settings
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.needs_you.notifier import Notifier
from tests.ui.driving import focused

NAME, PATH = "org.freedesktop.Notifications", "/org/freedesktop/Notifications"
BUS_CONFIG = """<busconfig><listen>unix:abstract={}</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


@pytest.fixture
def notifier(window, monkeypatch):
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    notifier = Notifier(window.context)
    notifier.opened.connect(window.present)
    window.sidebar.updated.connect(notifier.follow)
    yield notifier
    notifier.close()


@pytest.fixture
def through_the_tray(window, notifier):
    sent = []
    window.services.notification_asked.connect(lambda *notice: sent.append(notice))
    return sent


@pytest.fixture
def bus(tmp_path, monkeypatch, notifier):
    """A message bus of this test's own."""
    if sys.platform != "linux" or not shutil.which("dbus-daemon"):
        pytest.skip("needs dbus-daemon")
    config = tmp_path / "bus.conf"
    config.write_text(BUS_CONFIG.format(str(tmp_path)[-80:]), encoding="utf-8")
    command = ["dbus-daemon", f"--config-file={config}", "--print-address", "--nofork"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", daemon.stdout.readline().strip())
        yield daemon
        daemon.terminate()


class Desktop:
    """The desktop's notification service."""

    def __init__(self):
        from jeepney import message_bus
        from jeepney.io.threading import open_dbus_connection

        self.shown = queue.SimpleQueue()
        self._connection = open_dbus_connection()
        self._connection.send(message_bus.RequestName(NAME))
        while self._connection.receive(timeout=10).body != (1,):
            pass
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    def click(self, number):
        from jeepney import DBusAddress, new_signal

        source = DBusAddress(PATH, interface=NAME)
        self._connection.send(new_signal(source, "ActionInvoked", "us", (number, "default")))

    def stop(self):
        self._connection.interrupt()
        self._thread.join()
        self._connection.close()

    def _serve(self):
        from jeepney import HeaderFields, new_method_return
        from jeepney.io.threading import ReceiveStopped

        count = 0
        with pytest.raises((ReceiveStopped, ConnectionError)):
            while call := self._connection.receive():
                member = call.header.fields.get(HeaderFields.member)
                if member == "GetCapabilities":
                    self._connection.send(new_method_return(call, "as", (["body-markup"],)))
                elif member == "Notify":
                    self._connection.send(new_method_return(call, "u", (count := count + 1,)))
                    self.shown.put(call.body[3:5])


@pytest.fixture
def desktop(bus):
    service = Desktop()
    yield service
    service.stop()


def test_a_question_and_a_review_each_notify_and_move_nothing(
    window, through_the_tray, join, person, settle
):
    ada, place, focus = join("ada"), window.navigator.place, focused()
    question = ada.todo_ask(question="Which\ndatabase?")["question_id"]
    settle()
    update_project(person, review=True)
    review = ada.new_todo("Sign tokens")
    ada.todo_complete(todo_id=review)
    settle()
    assert through_the_tray == [
        ("ada has a question in shop", "Which database?", Place("needs_you", question)),
        ("ada asks for a review in shop", "Sign tokens", Place("needs_you", review)),
    ]
    assert (window.navigator.place, focused()) == (place, focus)


def test_the_setting_turns_them_off(through_the_tray, join, store, settle):
    change_settings(store, notifications=False)
    join("ada").todo_ask(question="Which?")
    settle()
    assert through_the_tray == []


def test_with_no_tray_the_desktop_shows_it_as_text_and_a_click_opens_that_question(
    window, desktop, through_the_tray, join, settle, qtbot
):
    ada = join("ada")
    for question in ("First?", "Is <b>A & B</b> right?"):
        ada.todo_ask(question=question)
        settle()
    shown = [desktop.shown.get(timeout=10) for _ in range(2)]
    assert shown[1] == ("ada has a question in shop", "Is &lt;b&gt;A &amp; B&lt;/b&gt; right?")
    assert through_the_tray == [] and not window.tray.icon.isVisible()

    desktop.click(2)
    qtbot.waitUntil(lambda: window.navigator.place.view == "needs_you")
    settle()
    assert window.navigator.view.detail.title.text() == "Is <b>A & B</b> right?"


def test_a_bus_with_no_notification_service_leaves_it_to_the_tray(
    bus, through_the_tray, join, settle
):
    join("ada").todo_ask(question="Which?")
    settle()
    assert len(through_the_tray) == 1


def test_a_bus_that_dies_leaves_later_ones_to_the_tray(
    bus, desktop, through_the_tray, join, settle
):
    ada = join("ada")
    ada.todo_ask(question="First?")
    settle()
    desktop.shown.get(timeout=10)
    bus.terminate()
    bus.wait()
    ada.todo_ask(question="Second?")
    settle()
    assert [text for _, text, _ in through_the_tray] == ["Second?"]
