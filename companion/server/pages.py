"""The pages around the board."""

from flask import Blueprint

blueprint = Blueprint("pages", __name__)
