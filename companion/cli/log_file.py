"""companion.log, which a teacher can send with a bug report: it says where in the code, and never who."""

import logging
import threading
import traceback
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

NAME = "companion.log"
MAX_BYTES = 200_000
PACKAGE = Path(__file__).parent.parent


def start_logging(folder: Path) -> None:
    """The terminal gets each message in full, and the file gets it without its values."""
    file = _FileInNewFolder(folder / NAME, maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8", delay=True)
    file.setFormatter(WithoutValues())
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S", handlers=[terminal, file])
    logging.raiseExceptions = False  # a folder that cannot be written to is reported on the board
    threading.excepthook = lambda failure: logging.getLogger(__name__).error(
        "A thread failed", exc_info=failure.exc_value
    )


class WithoutValues(logging.Formatter):
    """A message's arguments, an exception's text and a path can each hold a child's or the teacher's name."""

    def format(self, record: logging.LogRecord) -> str:
        # Libraries put values in the message itself. In this package, ruff's G rules forbid that.
        message = record.msg if Path(record.pathname).is_relative_to(PACKAGE) and isinstance(record.msg, str) else ""
        heading = f"{self.formatTime(record)} {record.levelname} {record.name}:{record.lineno} {message}".rstrip()
        error = record.exc_info and record.exc_info[1]
        return f"{heading}\n{outline(error)}" if error else heading


def outline(error: BaseException) -> str:
    """A traceback of module names, line numbers and error codes, followed by those of its causes."""
    lines: list[str] = []
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    for link in chain:
        codes = [getattr(link, field, None) for field in ("errno", "winerror", "sqlite_errorcode")]
        known = [str(code) for code in codes if isinstance(code, int)]
        module = [link.name] if isinstance(link, ImportError) and link.name else []
        lines.append(" ".join(["  caused by" if lines else " ", type(link).__name__, *known, *module]))
        lines += [
            f"    {frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
            for frame, line in traceback.walk_tb(link.__traceback__)
        ]
    return "\n".join(lines)


class _FileInNewFolder(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()
