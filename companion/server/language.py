"""Words every reply for its caller: the texts in a route's JSON, and those in a template."""

from typing import Any

from babel import Locale
from flask import Flask, has_request_context
from flask.json.provider import DefaultJSONProvider

from companion.messages import Text, Wording, joined, languages, listed, maths, msg, plural
from companion.server.access import viewer
from companion.server.services import services


def wording() -> Wording:
    return Wording(viewer().language, services().store.children.name) if has_request_context() else Wording()


def language_names() -> dict[str, str]:
    """Each language's name for itself, by its code."""
    return {code: (Locale.parse(code).get_display_name() or code).capitalize() for code in languages()}


class WordedJSON(DefaultJSONProvider):
    def dumps(self, obj: Any, **options: Any) -> str:
        return wording().json(obj).decode()


def word_replies(app: Flask) -> None:
    app.json = WordedJSON(app)
    app.jinja_env.finalize = lambda value: wording().say(value) if isinstance(value, Text) else value
    app.jinja_env.globals.update(msg=msg, plural=plural, listed=listed, joined=joined, maths=maths, wording=wording)
    app.jinja_env.policies["json.dumps_function"] = app.json.dumps
    app.context_processor(_for_templates)


def _for_templates() -> dict[str, object]:
    return {"language": viewer().language, "languages": language_names(), "chosen_language": services().language.code}
