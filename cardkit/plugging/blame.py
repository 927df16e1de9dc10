"""Says which plugin is at fault."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..support.errors import InputError, NoMatchError, PluginError

#: The plugin that is running, so that code which it hands over can be blamed on it later.
running_plugin = ContextVar("running_plugin", default="")
_MACHINERY = {"cardkit", "pluggy", *sys.stdlib_module_names}


@contextmanager
def blaming(plugin: str, doing: str, also_exits: bool = True) -> Iterator[None]:
    """Turn a plugin's exception into an error that names it."""
    entered = running_plugin.set(plugin)
    try:
        yield
    except (InputError, NoMatchError, BrokenPipeError):
        raise
    except (Exception, SystemExit) as error:
        if not plugin or (isinstance(error, SystemExit) and not also_exits):
            raise
        cause = f"{type(error).__name__}: {error}{_line_in_plugin(error)}"
        raise PluginError(f"plugin {plugin!r} failed in {doing}: {cause}") from error
    finally:
        running_plugin.reset(entered)


def _line_in_plugin(error: BaseException) -> str:
    from traceback import walk_tb

    lines = [
        f" ({os.path.basename(frame.f_code.co_filename)}, line {line})"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _MACHINERY
    ]
    return lines[-1] if lines else ""
