"""One log for each process, on standard error, for our own lines and the libraries' alike."""

import logging
import sys
import threading

import structlog
from structlog.typing import EventDict, Processor

from service.settings import Settings

# These log every job and every start at the level "info".
_NOISY_LOGGERS = ("rq", "rq.worker", "rq.job", "rq.queue", "gunicorn.error")


def configure(settings: Settings, part: str | None = None) -> None:
    """Sends all logging through structlog. `part` names this process in each of its lines."""

    def name_part(_logger: object, _level: str, line: EventDict) -> EventDict:
        return {"part": part, **line} if part else line

    shared: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        name_part,
        _describe_exception,
    ]
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    structlog.configure(
        processors=[*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.make_filtering_bound_logger(level),
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=_renderer(settings), foreign_pre_chain=shared)
    )
    logging.basicConfig(handlers=[handler], level=level, force=True)
    threading.excepthook = lambda died: log_uncaught(died.exc_value)
    if level > logging.DEBUG:
        for name in _NOISY_LOGGERS:
            logging.getLogger(name).addFilter(lambda record: record.levelno >= logging.WARNING)


def log_uncaught(error: BaseException | None) -> None:
    """Takes the place of the traceback that a dying thread or greenlet would print."""
    if not isinstance(error, SystemExit):
        structlog.get_logger().error("A background task failed", exc_info=error)


def _describe_exception(_logger: object, _level: str, line: EventDict) -> EventDict:
    """Logs an exception's type and place. Its text may name a hidden card, so that is left out."""
    given = line.pop("exc_info", None)
    error = sys.exception() if given is True else given[1] if isinstance(given, tuple) else given
    if not isinstance(error, BaseException):
        return line
    # Not at the top: it imports redis, which gevent must patch first.
    from events.operations.errors import described

    return {**line, **described(error)}


def _renderer(settings: Settings) -> Processor:
    if settings.log_format == "json" or (settings.log_format == "auto" and not sys.stderr.isatty()):
        return structlog.processors.JSONRenderer()
    return structlog.dev.ConsoleRenderer(
        colors=sys.stderr.isatty(),
        pad_event_to=0,
        repr_native_str=True,  # so that a user's text cannot forge a line or drive the terminal
    )
