"""Run by the bundle's own Python: performs every import in the product, those inside functions too."""

import ast
import importlib.util
import sys
from pathlib import Path

[package] = importlib.util.find_spec("companion").submodule_search_locations  # type: ignore[misc, union-attr]
statements = {
    ast.unparse(node)
    for path in Path(package).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_bytes()))
    if isinstance(node, ast.Import | ast.ImportFrom)
}
FOR_OTHER_SYSTEMS = {"AVFoundation", "Foundation", "fcntl", "grp", "pwd", "resource", "termios", "_typeshed"}
for statement in sorted(statements):
    try:
        exec(statement, {})
    except ModuleNotFoundError as error:
        if error.name not in FOR_OTHER_SYSTEMS:
            sys.exit(f"`{statement}` needs {error.name}. Is it in installers/windows/unused.txt?")
print(len(statements))
