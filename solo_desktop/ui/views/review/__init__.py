"""The Changes view: a todo's code, with what it takes to judge it."""
