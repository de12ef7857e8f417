"""The lab's fair-die test: the statistics' verdict, how many more throws it would take, and the working."""

from math import ceil

from companion.messages import Text, maths, msg, plural
from companion.reports.statistics import FEWEST_TO_TEST, FEWEST_TO_TRUST, SURPRISING, Fairness, fairness

BIASES = (25, 20, 18, 17)  # the percentages of one face, from a loaded die's to nearly a fair one's


class FairnessTest(Fairness):
    more: int  # dice to throw
    advice: Text
    working: list[Text]


def fairness_test(faces: list[int]) -> FairnessTest:
    judged = fairness(faces)
    more, advice = _more_to_throw(sum(faces), judged["verdict"])
    return FairnessTest(**judged, more=more, advice=advice, working=_working(faces, judged["p"]))


def throws_to_notice(percent: int) -> int:
    """Four times in five, a face that comes up this often (the test's non-centrality is then 18)."""
    return ceil(18 * (5 / 36) / (percent / 100 - 1 / 6) ** 2)


def _more_to_throw(thrown: int, verdict: str) -> tuple[int, Text]:
    if verdict == "too few":
        more = FEWEST_TO_TRUST - thrown
        return more, plural("Throw {count} more time.", "Throw {count} more times.", more)
    percent = next((each for each in BIASES if throws_to_notice(each) > thrown), None)
    if verdict == "uneven" or not percent:
        return 0, msg("That is enough throws to tell. To check, start again and see if the same happens.")
    more = throws_to_notice(percent) - thrown
    return more, plural(
        "To notice a face that comes up {percent}% of the time, throw {count:,} more time.",
        "To notice a face that comes up {percent}% of the time, throw {count:,} more times.",
        more,
        percent=percent,
    )


def _working(faces: list[int], chance: float | None) -> list[Text]:
    if chance is None:
        return [
            msg("The chi-squared test needs {least} throws, so that 5 of each face are expected.", least=FEWEST_TO_TEST)
        ]
    expected = sum(faces) / 6
    parts = [(seen - expected) ** 2 / expected for seen in faces]
    return [
        msg(
            "This is Pearson's chi-squared test. A fair die would give about {expected:.1f} of each face.",
            expected=expected,
        ),
        msg(
            "For each face, square the gap between that and its count, and divide by {expected:.1f}.", expected=expected
        ),
        maths(f"χ² = {' + '.join(f'{part:.2f}' for part in parts)} = {sum(parts):.2f}"),
        msg(
            "With 5 degrees of freedom, a fair die is at least this uneven with chance {chance:.3f}. "
            "Under {limit:.2f}, we call the die uneven.",
            chance=chance,
            limit=SURPRISING,
        ),
    ]
