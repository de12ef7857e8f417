"""The teacher's choice of language for the laptop."""

from flask import Blueprint
from msgspec import Struct

from companion.messages import Malformed, languages, listed, msg, quoted
from companion.server.context import body, services

blueprint = Blueprint("language", __name__)


class LanguageChoice(Struct, forbid_unknown_fields=True):
    language: str | None  # None follows the browser


@blueprint.post("/api/language")
def choose() -> dict[str, str | None]:
    code = body(LanguageChoice).language
    if code not in (None, *languages()):
        refusal = msg(
            "There is no language {code}. Choose {known}.", code=quoted(code), known=listed(languages(), "or")
        )
        raise Malformed(refusal, "language")
    services().language.choose(code)
    return {"language": code}
