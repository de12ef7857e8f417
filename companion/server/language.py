"""Words every reply for its caller: the texts in a route's JSON, and those in a template."""

from typing import Any

from flask import Flask, has_request_context, request
from flask.json.provider import DefaultJSONProvider

from companion.messages import ENGLISH, Text, Wording, joined, languages, listed, maths, msg, plural


def wording() -> Wording:
    if not has_request_context():
        return Wording()
    return Wording(request.accept_languages.best_match(languages(), ENGLISH))


class WordedJSON(DefaultJSONProvider):
    def dumps(self, obj: Any, **options: Any) -> str:
        return wording().json(obj).decode()


def word_replies(app: Flask) -> None:
    app.json = WordedJSON(app)
    app.jinja_env.finalize = lambda value: wording().say(value) if isinstance(value, Text) else value
    app.jinja_env.globals.update(msg=msg, plural=plural, listed=listed, joined=joined, maths=maths, wording=wording)
    app.jinja_env.policies["json.dumps_function"] = app.json.dumps
