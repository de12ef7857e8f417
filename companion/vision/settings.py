"""The tuned numbers of the reader. An edge is the length of a die's side; the other terms are those of `Reading`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReaderSettings:
    # The finder
    smallest_edge_px: int = 16  # in a picture up to 1280 wide; in a larger one, the same share of it
    search_edge_px: int = 15  # dice of a known size are shrunk to this, with room for those a third smaller
    best_edge_px: int = 26  # the size at which it sees best
    largest_edge_share: float = 0.9  # of the picture's short side: anything larger is a tray or a sheet
    frame_strength: float = 0.2  # of a candidate that is worth the classifier's time in a frame of video
    photo_strength: float = 0.1
    max_candidates: int = 160

    # Second looks
    hopeful_presence: float = 0.1  # a weak find gets one if it has this presence...
    hopeful_strength: float = 0.45  # ...or this strength
    frame_second_looks: int = 2
    photo_second_looks: int = 12

    # The evidence that makes a find...
    clear_evidence: float = 0.8  # a standard for the others
    sure_evidence: float = 0.55  # sure to be a die, beside others like it
    usual_evidence: float = 0.4  # a die
    matching_evidence: float = 0.27  # a die, if it matches the clear ones
    odd_size_evidence: float = 0.9  # a die, whatever its size
    enclosed_presence: float = 0.85  # needed inside a larger object, as a domino's pip is
    lone_presence: float = 0.93  # needed to be sure with no clear die to match, or a toy brick would be
    promise: float = 0.22  # keeps a find that the classifier doubts, if it matches the clear dice or was seen to arrive
    lone_promise: float = 0.35  # keeps it in any case

    # Comparing finds
    same_size_ratio: float = 1.2
    similar_size_ratio: float = 1.6
    smallest_pip_share: float = 0.16  # of its die's edge
    askew: float = 0.4  # a lean this far from that of the flat dice, about 24 degrees, is a cocked die's
    doubted: float = 0.4  # the `hidden` that makes a die unsure
    colour_step_levels: int = 22  # in one channel, at the outline of an object
    remembered_dice: int = 9  # enough to outvote a cocked one, and few enough to follow a camera that is moved


DEFAULTS = ReaderSettings()
