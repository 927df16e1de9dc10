"""requirements.py EXTRA... lists what cardkit and those extras need, without cardkit itself."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
extras = [it for extra in sys.argv[1:] for it in project["optional-dependencies"][extra]]
for requirement in project["dependencies"] + extras:
    if not requirement.startswith("cardkit["):
        print(requirement)
