import pytest

from solo_desktop.core.todos.creating import NewTodo, create_todo


@pytest.fixture
def add(person):
    return lambda title="work", **fields: create_todo(person, NewTodo(title, **fields)).id
