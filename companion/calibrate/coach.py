"""Turns measurements into advice in plain words."""

from dataclasses import dataclass

from companion.calibrate.measures import Measures
from companion.messages import Text, Words, msg

LEAST_LIGHT = 0.3
MOST_GLARE = 0.02
MOST_BLUR = 0.45
SMALLEST_EDGE = 20  # pixels; dice are read down to 16, but those at the far side look smaller than the rest
LARGEST_SHARE = 1 / 3
MOST_TILT = 50  # degrees; dice are read up to 60
LEAST_FPS = 10


@dataclass(frozen=True)
class Finding:
    topic: str  # an id, which only `companion doctor` prints
    good: bool
    words: Text
    figure: Text


def _finding(topic: str, figure: Text, praise: Text, *faults: tuple[bool, Text]) -> Finding:
    advice = next((advice for found, advice in faults if found), None)
    return Finding(topic, advice is None, advice or praise, figure)


def coach(seen: Measures) -> list[Finding]:
    dark = msg("Too dark. Switch on a light, or move nearer a window.")
    glare = msg("Glare on the table. Move the lamp or the camera, or lay down a plain cloth.")
    findings = [
        _finding(
            "Light",
            msg("{percent}% bright", percent=round(100 * seen.light)),
            msg("Bright enough."),
            (seen.light < LEAST_LIGHT, dark),
        ),
        _finding(
            "Glare",
            msg("{percent}% of the table", percent=round(100 * seen.glare)),
            msg("No glare."),
            (seen.glare > MOST_GLARE, glare),
        ),
        *_about_dice(seen),
    ]
    if seen.fps:
        slow = msg("Too few pictures a second. Add light, and plug the camera straight into the computer.")
        findings.append(
            _finding(
                "Speed",
                msg("{frames} a second", frames=round(seen.fps)),
                msg("Fast enough."),
                (seen.fps < LEAST_FPS, slow),
            )
        )
    return findings


def first_advice(seen: Measures) -> Words:
    """One thing to put right, or nothing. A bare table is no fault in the middle of a game."""
    return next((finding.words for finding in coach(seen) if not finding.good and finding.topic != "Dice"), "")


def _about_dice(seen: Measures) -> list[Finding]:
    if not seen.dice:
        advice = msg(
            "I see no dice. Put some in the throwing area; if they are there, focus the camera or bring it closer."
        )
        return [Finding("Dice", False, advice, msg("0 in view"))]
    blurred = msg("Blurred. Wipe the lens, turn its focus ring, or move the camera a little further away.")
    small = msg("The dice are too small. Bring the camera closer, or use bigger dice.")
    large = msg("The dice are too large. Move the camera further away.")
    low = msg("The camera is too low. Raise it, so that it looks down on the dice.")
    return [
        _finding(
            "Focus",
            msg("{percent}% blur", percent=round(100 * seen.blur)),
            msg("Sharp enough."),
            (seen.blur > MOST_BLUR, blurred),
        ),
        _finding(
            "Size",
            msg("{pixels} pixels across", pixels=round(seen.edge)),
            msg("The dice are a good size."),
            (seen.edge < SMALLEST_EDGE, small),
            (seen.share > LARGEST_SHARE, large),
        ),
        _finding(
            "Angle",
            msg("{degrees} degrees from overhead", degrees=round(seen.tilt)),
            msg("High enough."),
            (seen.tilt > MOST_TILT, low),
        ),
    ]
