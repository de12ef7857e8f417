"""licences.py CONDA_PREFIX LIBRARIES OUT: gathers the licence of everything in the bundle into one folder."""

import json
import re
import shutil
import sys
from importlib.metadata import distributions
from pathlib import Path

LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
CODE = {".py", ".pyc", ".pyi"}

prefix, libraries, out = map(Path, sys.argv[1:])

for record in (prefix / "conda-meta").glob("*.json"):
    package = json.loads(record.read_text(encoding="utf-8"))
    texts = Path(package["extracted_package_dir"], "info", "licenses")
    if texts.is_dir() and any(name.endswith(".dll") for name in package["files"]):
        shutil.copytree(texts, out / package["name"])

for library in distributions(path=[str(libraries)]):
    texts = [file for file in library.files or () if LICENCE.search(str(file)) and file.suffix not in CODE]
    parts = [f"===== {file} =====\n\n{file.locate().read_text(encoding='utf-8', errors='replace')}" for file in texts]
    # A wheel with no such file names its licence in its metadata.
    (out / f"{library.name}.txt").write_text("\n\n".join(parts) or str(library.metadata), encoding="utf-8")
