"""`cardkit plugins`."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable

from ..plugging.discovery import load_entry_point
from ..plugging.hooks import hooks_of
from ..plugging.packages import DISTRIBUTION, entry_points
from ..plugging.releases import came_later
from ..support.errors import InputError
from ..support.words import printable


def command(parser: ArgumentParser) -> Callable[[Namespace], None]:
    """List the installed plugins, and say which are broken or share a name."""
    return _run


def _run(arguments: Namespace) -> None:
    entries = entry_points()
    uses = Counter(entry.name for entry in entries)
    width = max(map(len, uses), default=0) + 2
    for entry in entries:
        try:
            plugin = load_entry_point(entry)
            hooks = dict.fromkeys(
                hook.removeprefix("cardkit_") for hook in hooks_of(plugin.name, plugin.cls)
            )
            status = ", ".join(hooks)
        except InputError as error:
            status = f"BROKEN: {error}"
        # A shared name goes to the bundled plugin, unless that one came in a later release.
        is_bundled = entry.distribution == DISTRIBUTION
        if uses[entry.name] > 1 and is_bundled == came_later("plugin", entry.name):
            status += (
                f" (shadowed by another {entry.name}; name it {entry.distribution}:{entry.name})"
            )
        print(printable(f"{entry.name:{width}}{entry.distribution} {entry.version}  {status}"))
