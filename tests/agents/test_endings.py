import json

from solo_desktop.agents.endings import Ending, read_ending


def lines(*items):
    return "\n".join(each if isinstance(each, str) else json.dumps(each) for each in items)


def test_claude_code_names_what_it_was_denied():
    denial = {"tool_name": "Bash", "tool_input": {"command": "make deploy"}}
    result = {"type": "result", "result": "I could not.", "permission_denials": [denial]}
    ending = read_ending("claude", lines("A warning", "{cut off", result))
    assert ending == Ending("I could not.", False, ("Bash: make deploy",))


def test_only_an_error_counts_as_a_rate_limit():
    result = {"type": "result", "result": "Request rejected (429)", "permission_denials": []}
    assert not read_ending("claude", lines(result)).is_rate_limited
    assert read_ending("claude", lines(result | {"is_error": True})).is_rate_limited
    error = {"type": "turn.failed", "error": {"message": "You’ve hit your usage limit."}}
    assert read_ending("codex", lines(error)).is_rate_limited


def test_a_codex_command_counts_as_refused_only_if_codex_says_that_it_asked():
    failed = {"item": {"command": "make deploy", "exit_code": None, "status": "failed"}}
    said = {"item": {"type": "agent_message", "text": "Done."}}
    assert read_ending("codex", lines(failed, said)) == Ending("Done.")
    asked = "ERROR client approval request failed"
    assert read_ending("codex", lines(failed, asked, said)).refused == ("Bash: make deploy",)


def test_another_program_s_output_says_nothing():
    assert read_ending("mine", lines({"error": {"message": "rate limit"}})) == Ending()
