"""Apple's tools exist on macOS only, so these tests see which are called, and with what."""

import plistlib
import subprocess
import sys

import pytest

import macos

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")

SIGNING = {"MACOS_SIGNING_IDENTITY": "Developer ID Application: A"}
NOTARY = {"APPLE_ID": "a@example.com", "APPLE_TEAM_ID": "TEAM", "APPLE_APP_PASSWORD": "secret"}


@pytest.fixture
def build(tmp_path, monkeypatch):
    app = tmp_path / "Solo Desktop.app"
    app.mkdir()
    log = tmp_path / "calls"
    for tool in ("codesign", "hdiutil", "xcrun"):
        script = f'#!/bin/sh\necho "{tool} $*" >>{log}\n[ "$1" != "$FAILING" ]\n'
        (tmp_path / tool).write_text(script, encoding="utf-8")
        (tmp_path / tool).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))

    def run(environment):
        macos.build_dmg(app, tmp_path, environment)
        return log.read_text(encoding="utf-8").splitlines()

    return run


def test_without_credentials_the_image_is_only_made(build):
    calls = build(dict.fromkeys(SIGNING | NOTARY, ""))
    assert [call.split()[:2] for call in calls] == [["codesign", "--verify"], ["hdiutil", "create"]]


def test_with_credentials_the_image_is_signed_then_notarised_then_stapled(build):
    sign, submit, staple = build(SIGNING | NOTARY)[2:]
    assert sign.startswith("codesign --sign Developer ID Application: A --timestamp")
    assert submit.endswith(".dmg --wait --apple-id a@example.com --team-id TEAM --password secret")
    assert staple.startswith("xcrun stapler staple")


def test_half_of_the_credentials_is_an_error_that_names_the_rest(build):
    with pytest.raises(SystemExit, match="needs MACOS_SIGNING_IDENTITY"):
        build(NOTARY)


def test_an_image_that_apple_rejected_fails_the_build(build, monkeypatch):
    monkeypatch.setenv("FAILING", "stapler")
    with pytest.raises(subprocess.CalledProcessError):
        build(SIGNING | NOTARY)


def test_the_app_may_load_a_replaced_qt():
    entitlements = plistlib.loads(macos.ENTITLEMENTS.read_bytes())
    assert entitlements["com.apple.security.cs.disable-library-validation"]
