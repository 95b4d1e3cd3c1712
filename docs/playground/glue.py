"""Passes each of the page's calls to the function of that name, in JSON."""

import json
from collections.abc import Callable

import runner
import table


def answer(name: str, options: str, send: Callable[[str], None]) -> str:
    arguments = json.loads(options)
    if name == "run_bot":
        arguments["report"] = lambda **event: send(json.dumps({"event": event}))
    function = getattr(table, name, None) or getattr(runner, name)
    return json.dumps({"result": function(**arguments)})
