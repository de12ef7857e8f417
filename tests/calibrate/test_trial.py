import pytest

from companion.calibrate.area import SetUpError
from companion.calibrate.trial import Trial
from companion.throws.messages import Throw


@pytest.mark.parametrize(
    ("story", "streak", "passed"),
    [("yyy", 3, True), ("yyny", 1, False), ("yy?y", 1, False), ("ny-yy", 3, True), ("---", 0, False)],
)
def test_three_right_in_a_row_pass(story, streak, passed):
    """y: right, n: wrong, ?: the reader was unsure, -: not judged."""
    trial = Trial(2)
    for number, event in enumerate(story, 1):
        trial.thrown(Throw((1, 2), doubt="One die is cocked." * (event == "?")))
        if event in "yn":
            trial.judge(number, event == "y")
    assert (trial.streak, trial.passed) == (streak, passed)


def test_a_double_click_counts_once_and_an_unseen_throw_cannot_be_judged():
    trial = Trial(2)
    trial.thrown(Throw((1, 2)))
    trial.judge(1, True)
    trial.judge(1, True)
    assert trial.streak == 1
    with pytest.raises(SetUpError):
        trial.judge(2, True)
