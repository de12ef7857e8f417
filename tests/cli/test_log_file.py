import logging

import pytest

from companion.cli.log_file import WithoutValues
from companion.pipeline.error_log import ErrorLog


@pytest.fixture
def log(caplog, monkeypatch):
    monkeypatch.setattr(caplog.handler, "formatter", WithoutValues())
    return caplog


def test_an_error_keeps_its_kinds_places_and_codes_but_no_text(log, tmp_path):
    try:
        try:
            (tmp_path / "Ada").read_text()
        except OSError as error:
            raise ValueError("It is Ada's turn") from error
    except ValueError:
        ErrorLog("Polling Ada's phone").note()
    assert "failed; carrying on" in log.text and "ValueError" in log.text
    assert "caused by FileNotFoundError 2" in log.text and "in read_text" in log.text
    assert "Ada" not in log.text


def test_a_librarys_message_is_left_out_since_it_may_quote_an_address(log, app):
    @app.get("/fails/<name>")
    def fails(name):
        raise KeyError(name)

    assert app.test_client().get("/fails/Ada").status_code == 500
    logging.getLogger("library").warning("No room for Ada")
    assert "KeyError" in log.text and "WARNING library" in log.text
    assert "Ada" not in log.text
