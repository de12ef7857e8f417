from click.testing import CliRunner

from companion.shipped import shipped
from models import CHECKPOINT
from models.__main__ import main


def test_start_from_is_refused_when_the_work_folder_has_a_checkpoint(tmp_path):
    (tmp_path / CHECKPOINT).write_bytes(b"hours of training")
    result = CliRunner().invoke(
        main, ["train", "--start-from", str(shipped("models/weights")), "--work", str(tmp_path)]
    )
    assert result.exit_code == 2
    assert "holds a checkpoint. Leave out --start-from" in result.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"hours of training"]
