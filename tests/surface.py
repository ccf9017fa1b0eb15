"""What programs can rely on, as lines: tools' arguments and reply keys, and commands' flags."""

import argparse
import json
from importlib import import_module

from solo_desktop.__main__ import COMMANDS
from tests.server.samples import arguments_for


def command_lines():
    for command, (module, _) in COMMANDS.items():
        parser = argparse.ArgumentParser()
        import_module(f"solo_desktop.{module}").configure(parser)
        yield from _flags(f"solo-desktop {command}", parser)


def _flags(name, parser):
    yield name
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, inner in action.choices.items():
                yield from _flags(f"{name} {word}", inner)
        else:
            for flag in action.option_strings or ["ARGUMENT"]:
                yield from (f"{name} {flag} {each}".strip() for each in action.choices or [""])


def argument_lines(name, arguments):
    for argument in arguments.fields:
        inner = getattr(argument, "item", argument)
        for spelling in (argument.name, *argument.also):
            if not argument.required:
                yield f"{name}({spelling}) may be left out"
            yield f"{name}({spelling}) is {argument.shape()['type']}"
        yield from (f"{name}({argument.name}={each})" for each in getattr(inner, "values", ()))
        if hasattr(inner, "fields"):
            yield from argument_lines(f"{name}.{argument.name}", inner)


def reply_lines(tool, records):
    result = records["agent"].result(tool.name, **arguments_for(tool, records))
    assert not result.is_error, result
    try:
        yield from _keys(f"{tool.name} ->", json.loads(result.content[0].text))
    except json.JSONDecodeError:
        yield f"{tool.name} -> text"


def _keys(path, value):
    yield path
    for item in value if isinstance(value, list) else ():
        yield from _keys(f"{path}[]", item)
    for key, item in value.items() if isinstance(value, dict) else ():
        yield from _keys(f"{path}.{key}", item)
