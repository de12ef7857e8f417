"""The tuned numbers of the throw logic. Names end in their unit; an edge is the length of a die's side."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # Used throughout
    moment_s: float = 0.25  # how long a die, a touch or a change may go unseen before it is over
    quiet_s: float = 1.0  # a place that has not changed for this long is quiet
    patience_s: float = 1.5  # the wait for something that is probably under way: a die, a hand letting go
    long_wait_s: float = 4.0  # the longest wait for anything, and the longest gap between the dice of one throw
    remembered_dice: int = 48  # out of sight

    # Frames
    min_frame_gap_s: float = 0.055  # a faster camera's extra frames are skipped
    idle_frame_gap_s: float = 0.12  # and more are, while nothing is going on
    max_frame_gap_s: float = 3.0  # dice that turn up after a longer gap were not seen to arrive
    thumbnail_px: int = 224  # the long side of the pictures that are compared

    # A swaying camera
    landmarks: int = 40  # corners of the surface that are followed
    min_landmarks: int = 8
    sway_px: float = 0.4  # of the thumbnail: less is no movement, and a landmark further off than this disagrees
    max_sway_share: float = 0.04  # of the picture: the most that is made up for

    # Motion
    dark_levels: int = 16  # no pixel brighter: the lights are off or the lens is covered
    change_levels: float = 5.0  # a pixel has changed beyond this, plus a share of the brightness and some noise
    change_brightness_share: float = 0.035
    change_noise_ratio: float = 3.0
    max_noise_levels: float = 3.0
    min_change_px: int = 5  # and the number of faint, scattered changes that is taken for flicker
    fringe_px: int = 5  # the blurred edge of a patch
    beside_px: int = 13  # the surroundings of a patch; a faint change within them belongs to it
    faint_levels: float = 8.0  # the mark of a white die on white paper

    # Colours
    colour_floor_levels: float = 14.0  # added before colours are divided, so that noise in the dark is no change
    weak_channel_share: float = 0.4  # of the strongest channel: any less is mostly noise
    unlike_ratio: float = 1.17  # in any channel
    redder_ratio: float = 1.06
    same_colour_share: float = 0.1  # a smaller step is no outline, no tint in a shadow, and no change in a pattern

    # Background
    quick_background_s: float = 1.5  # follows the light
    slow_background_s: float = 10.0  # outlasts a resting hand
    small_share: float = 0.1  # of the picture changes if the camera is bumped; of an outline, in a still thing
    clearly_less_ratio: float = 0.7  # of a misfit, a pattern, a palm's area or the spread of gathered dice
    min_pattern_share: float = 0.02  # of the brightness: less variation is noise
    large_share: float = 0.015  # of the picture: the trace of a hand, rather than of a die
    trace_ratio: float = 0.6  # an outline this much weaker than in the background marks where a thing was

    # Hands
    usual_edge_share: float = 0.075  # of the picture's short side: the scale for hands until a die has been seen
    max_edge_share: float = 0.18  # larger dice are foam ones, and no measure of a hand
    palm_edges: float = 1.6  # a palm is wider than this
    faint_palm_edges: float = 2.2  # how far a palm that was not found must reach round the dice on it
    finger_edges: float = 0.3  # a finger is wider than this
    min_area_edges: float = 0.45  # squared: the least of a fingertip at the border, or of a rolling die
    die_radius_edges: float = 0.95
    grip_edges: float = 1.2  # a hand this near a die's centre is touching it
    filled_share: float = 0.55  # of a patch is not background when a hand or a die is there
    cover_s: float = 0.4  # a cup, or a hand that stays, is in one place for at least this long
    rolling_span_edges: float = 6.0  # the longest blur of a rolling die
    rattle_step_edges: float = 0.12  # a cup that moves this far...
    rattle_turns: int = 4  # ...and turns back this often within `quiet_s`...
    rattle_span_edges: float = 2.0  # ...without getting further than this, is being rattled

    # Scanner
    sweep_interval_s: float = 10.0  # between searches of the whole picture, if anything has changed
    search_margin_edges: float = 1.2
    rival_strength: float = 0.4  # of another candidate on the face of a die that has stopped
    likely_presence: float = 0.8  # the reader's probability that there is a die at all
    clear_presence: float = 0.96
    clear_value: float = 0.93  # the odds for its value that make a rolled die sure, whatever its presence...
    thrown_promise: float = 0.22  # ...given this promise
    guess_promise: float = 0.1  # a dismissed find with less is offered only to make up a wanted number

    # Tracker
    rest_s: float = 0.19  # dice may lie only a quarter of a second before a hand takes them
    drift_edges: float = 0.16  # that a resting die may seem to move from one frame to the next
    same_place_edges: float = 0.3
    roll_edges: float = 0.6  # travelled clear of hands, by a die that was thrown
    step_edges: float = 1.6  # the furthest that a die is followed from one frame to the next
    handling_edges: float = 3.0  # a die that stays this near to where it lay was not thrown by hand
    push_s: float = 0.35  # a die that moves this soon after another vanished...
    push_edges: float = 4.0  # ...and this near, is that die
    roll_memory_s: float = 0.6  # a die that appears this soon after a rolling blur is that blur
    reread_s: float = 2.0  # for which a die that has stopped is read again
    older_frames_share: float = 0.8  # of their weight is kept, as each frame is added to a die's reading
    same_look: float = 0.85  # the correlation of two crops of a die that has not turned
    same_die_ratio: float = 1.6  # between the sizes that one die can seem to have
    odd_size_ratio: float = 2.2  # a thing this unlike the table's dice in size must roll to count

    # Collector
    together_s: float = 1.0  # dice that set off within this time came from one hand
    next_die_s: float = 2.0  # the wait for more dice, before an old one is offered to make up the number
    handful_s: float = 0.45  # the wait for more dice, when any number may come
    second_look_s: float = 0.9  # for an unsure die to become clear
    abandoned_s: float = 30.0  # dice that have lain this long may be no part of the next throw
    just_played_s: float = 5.0  # a die knocked over within this time may correct its throw
    max_waiting_throws: int = 8  # behind an open question


DEFAULTS = Settings()
