import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from companion.shipped import shipped
from models import CHECKPOINT, evaluate
from models.__main__ import main


def test_start_from_is_refused_when_the_work_folder_has_a_checkpoint(tmp_path):
    (tmp_path / CHECKPOINT).write_bytes(b"hours of training")
    result = CliRunner().invoke(
        main, ["train", "--start-from", str(shipped("models/weights")), "--work", str(tmp_path)]
    )
    assert result.exit_code == 2
    assert "holds a checkpoint. Leave out --start-from" in result.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"hours of training"]


@pytest.mark.parametrize(
    ("first", "second", "is_shipped"),
    [
        ("right", "unsure", True),
        ("unsure", "unsure", False),
        ("right", "silent", False),
        ("silent", "right", False),
    ],
)
def test_new_weights_are_shipped_only_if_no_set_of_photos_is_worse(tmp_path, monkeypatch, first, second, is_shipped):
    outcomes = {"right": ([1], 1), "unsure": ([2], 0.5), "silent": ([2], 1)}
    work, copied = tmp_path / "work", []
    for name in "ab":
        (tmp_path / name / name).mkdir(parents=True)
        (tmp_path / name / name / "labels.jsonl").touch()

    def read_all(weights, set_ups):
        outcome = {"a": first, "b": second}[set_ups[0].name] if weights == work else "unsure"
        return [evaluate.Result("", "top", [1], *outcomes[outcome])]

    monkeypatch.setitem(sys.modules, "models.train", SimpleNamespace(train=lambda *_: None))
    monkeypatch.setattr(evaluate, "read_all", read_all)
    monkeypatch.setattr("shutil.copy", lambda *paths: copied.append(paths))
    options = ["--work", work, "--judge", tmp_path / "a", "--judge", tmp_path / "b"]
    assert CliRunner().invoke(main, ["train", *map(str, options)]).exit_code == 0
    assert bool(copied) == is_shipped
