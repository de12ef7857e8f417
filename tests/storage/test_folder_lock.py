import threading

import pytest

from companion.storage.folder_lock import AlreadyRunning, FolderLock

pytestmark = pytest.mark.slow


def test_a_second_copy_is_told_where_the_first_is(tmp_path):
    first = FolderLock(tmp_path)
    with pytest.raises(AlreadyRunning, match="already starting"):
        FolderLock(tmp_path)
    first.announce("http://127.0.0.1:8642")
    with pytest.raises(AlreadyRunning, match=r"127\.0\.0\.1:8642"):
        FolderLock(tmp_path)
    first.close()
    FolderLock(tmp_path).close()


def test_a_patient_copy_waits_for_the_first_to_finish_starting_or_stopping(tmp_path):
    first = FolderLock(tmp_path)
    threading.Timer(0.5, first.announce, ["http://127.0.0.1:8642"]).start()
    with pytest.raises(AlreadyRunning) as running:
        FolderLock(tmp_path, patience=30)
    assert running.value.address == "http://127.0.0.1:8642"
    first.withdraw()
    threading.Timer(0.5, first.close).start()
    FolderLock(tmp_path, patience=30).close()
