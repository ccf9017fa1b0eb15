from solo_desktop.core.scratchpads.attachments import attached_scratchpads
from solo_desktop.core.scratchpads.editing import create_attached
from solo_desktop.core.scratchpads.loading import count_scratchpads
from tests.support import refused


def test_a_scratchpad_is_created_and_attached_or_neither(person, connect):
    session_id = connect("agent").session_id
    with refused("not_found"):
        create_attached(person, 99, "Lost")
    assert count_scratchpads(person) == 0
    pad = create_attached(person, session_id, "Output", "text")
    assert [row.id for row in attached_scratchpads(person, session_id)] == [pad.id]
