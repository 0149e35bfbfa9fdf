"""One log for each process, on standard error, for our own lines and the libraries' alike."""

import logging
import sys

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
        # Plain tracebacks: the rich ones print local variables, which hold tokens and seeds.
        structlog.processors.format_exc_info,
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
    if level > logging.DEBUG:
        for name in _NOISY_LOGGERS:
            logging.getLogger(name).addFilter(lambda record: record.levelno >= logging.WARNING)


def _renderer(settings: Settings) -> Processor:
    if settings.log_format == "json" or (settings.log_format == "auto" and not sys.stderr.isatty()):
        return structlog.processors.JSONRenderer()
    return structlog.dev.ConsoleRenderer(
        colors=sys.stderr.isatty(),
        pad_event_to=0,
        repr_native_str=True,  # so that a user's text cannot forge a line or drive the terminal
        exception_formatter=structlog.dev.plain_traceback,
    )
