import json

from solo_desktop.core.todos.questions import answer


def test_a_hit_says_enough_to_answer_by_itself(agent, person, clock):
    reason = "A silent fallback hid a typo for two days. " * 4 + "So a bad port throws."
    agent.note_write(key="decisions/port", content=f"## Config\n{reason}")
    held = agent.new_todo("Validate the port")
    agent.todo_next(todo_id=held)
    clock.advance(120)
    reply = agent.search(query="why did we choose to throw on a bad port?")
    note = {"kind": "scratchpad", "id": 1, "title": "decisions/port", "snippet": reason}
    todo = {"kind": "todo", "id": held, "title": "Validate the port", "snippet": ""}
    assert reply == {
        "results": [],
        "total": 0,
        "related": [
            note | {"section": "Config", "key": "decisions/port", "age": "2m"},
            todo | {"status": "in_progress", "locked_by": "ada", "age": "2m"},
        ],
    }


def test_a_closed_todo_comes_with_its_answer_or_its_handoff(agent, person):
    answer(person, agent.todo_ask(question="Which database?")["question_id"], "Postgres")
    agent.todo_complete(todo_id=agent.new_todo("Tune the database"), comment="Added an index")
    question, work = sorted(agent.search(query="database")["results"], key=lambda hit: hit["id"])
    assert (question["answer"], work["closing_comment"]) == ("Postgres", "Added an index")


def test_related_stays_under_4_kb_whatever_the_text(agent):
    for number in range(12):
        todo_id = agent.new_todo(f"支付 {number} " + "🙂" * 480, body='支付"\x01🙂' * 900)
        agent.todo_complete(todo_id=todo_id, comment="🙂" * 900)
    related = agent.search(query="支付失败")["related"]
    assert related
    assert len(json.dumps(related, ensure_ascii=False).encode()) < 4000


def test_with_nothing_to_offer_the_reply_says_what_to_try(agent):
    assert "Nothing is recorded" in agent.search(query="zeppelin")["hint"]
    agent.new_todo("Other")
    assert "Try a synonym" in agent.search(query="zeppelin")["hint"]


def test_a_long_question_is_not_refused(agent):
    agent.new_todo("Zeppelin")
    question = " ".join(f"word{number}" for number in range(20)) + " and so on" * 50 + " zeppelins"
    assert agent.search(query=question)["related"][0]["title"] == "Zeppelin"


def test_a_repeated_todo_is_created_and_the_reply_names_the_earlier_one(agent):
    first = agent.todo_create(title="Export orders as CSV")
    earlier = [{"id": first["todo_id"], "title": "Export orders as CSV", "status": "open"}]
    plan = [{"title": "CSV order export", "key": "csv"}, *[{"title": "Dark mode"}] * 2]
    planned = agent.todo_plan(todos=plan)
    assert ("similar" in first, planned["similar"]) == (False, {"csv": earlier})
    assert earlier[0] in agent.todo_create(title="Export the orders as CSV")["similar"]
    assert agent.todo_list()["total"] == 5


def test_a_todo_gives_its_comment_count(agent):
    todo_id = agent.new_todo()
    for body in ("one", "two"):
        comment = agent.todo_comment_create(todo_id=todo_id, body=body)
    agent.todo_comment_delete(comment_id=comment["comment_id"])
    assert agent.todo_get(todo_id=todo_id)["total_comments"] == 1


def test_a_listed_notes_id_reads_its_history_and_deletes_it(agent):
    for content in ("first", "wrong"):
        agent.note_write(key="findings/db", content=content)
    note_id = agent.note_list()["notes"][0]["scratchpad_id"]
    assert len(agent.scratchpad_history(scratchpad_id=note_id)["revisions"]) == 2
    agent.scratchpad_delete(scratchpad_id=note_id, expected_revision=2)
    assert agent.note_list()["total"] == 0
