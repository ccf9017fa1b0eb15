import pytest

from solo_desktop.server.wire import REQUEST_BYTES, Incoming, Unreadable


def answer_to(data):
    incoming = Incoming()
    for start in range(0, len(data), 65_536):
        incoming.add(data[start : start + 65_536])
    with pytest.raises(Unreadable) as refusal:
        incoming.message()
    return refusal.value.answer


@pytest.mark.parametrize("text", [b"\\udc00", b"x" * (REQUEST_BYTES + 70_000)], ids=["bad", "big"])
@pytest.mark.parametrize(
    "layout",
    [
        b'{"jsonrpc":"2.0","id":"a-1","method":"tools/call","params":{"id":5,"a":"%s"}}',
        b'{"method":"tools/call","params":{"a":"%s","id":5},"jsonrpc":"2.0","id":"a-1"}',
        b'{ "params": {"id": 5, "a": "%s"}, "id": "a-1", "method": "tools/call" }\r',
    ],
)
def test_the_answer_carries_the_requests_id_wherever_the_client_put_it(layout, text):
    answer = answer_to(layout % text)
    assert (answer["id"], answer["result"]["isError"]) == ("a-1", True)


@pytest.mark.parametrize(
    ("data", "number"),
    [
        (b'{"jsonrpc":"2.0","id":3,"method":"prompts/get","params":{"name":"\\udc00"}}', 3),
        (b'{"jsonrpc":"2.0","id":3,"method":"tools/list","params":[]}', 3),
        (b'{"jsonrpc":"2.0","id":1.5,"method":"tools/call"}', None),
        (b'{"method":"tools/call","params":{"a":"\\udc00","id":5}}', None),
    ],
)
def test_other_faults_are_protocol_errors_and_no_inner_id_is_mistaken_for_it(data, number):
    answer = answer_to(data)
    assert answer["id"] == number
    assert answer["error"]["message"]
