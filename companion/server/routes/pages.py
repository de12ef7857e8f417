"""The pages of Classes and Results. Their scripts fetch what they show."""

from flask import Blueprint, render_template

from companion.server.context import store

blueprint = Blueprint("pages", __name__)
PARTS = {"results": "answers", "report": "answers", "history": "games", "statistics": "dice"}


@blueprint.get("/classes")
def classes() -> str:
    return render_template("classes.html")


@blueprint.get("/<any(results, report, history, statistics):address>")
def results(address: str) -> str:
    with store() as saved:
        return render_template(f"results/{PARTS[address]}.html", classes=saved.classes.names())


@blueprint.get("/results/child/<id>")
def child(id: str) -> str:
    with store() as saved:
        return render_template("results/child.html", id=id, name=saved.children.known(id).name)
