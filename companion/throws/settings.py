"""Every tuned number of the throw logic. Names end in their unit; an edge is the length of a die's side."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # Frames
    min_frame_gap_s: float = 0.055  # a faster camera's extra frames are skipped
    idle_frame_gap_s: float = 0.12  # and more are, while nothing is going on
    max_frame_gap_s: float = 3.0  # dice that turn up after a longer gap were not seen to arrive

    # Motion
    thumbnail_px: int = 224  # the long side of the pictures that are compared
    dark_levels: int = 16  # no pixel brighter: the lights are off or the lens is covered
    change_levels: float = 5.0  # a pixel has changed beyond this, plus a share of the brightness and some noise
    change_brightness_share: float = 0.035
    change_noise_ratio: float = 3.0
    max_noise_levels: float = 3.0
    min_change_px: int = 5
    max_specks: int = 4  # more faint, scattered changes than this are flicker...
    speck_interval_s: float = 0.3  # ...which is looked into only this often
    quiet_s: float = 1.0  # a die in a place unchanged for this long has not just arrived
    faint_levels: float = 8.0  # the mark of a white die on white paper

    # Colours
    colour_floor_levels: float = 14.0  # added before colours are divided, so that noise in the dark is no change
    weak_channel_share: float = 0.4  # of the strongest channel: any less is mostly noise
    unlike_ratio: float = 1.17  # in any channel
    redder_ratio: float = 1.06
    shadow_tint_share: float = 0.09  # a shadow darkens all channels alike, to within this...
    deep_shadow_tint_share: float = 0.12  # ...and this much more as it nears black

    # Hands
    quick_background_s: float = 1.5  # follows the light
    slow_background_s: float = 10.0  # outlasts a resting hand
    background_interval_s: float = 0.25  # between updates while nothing changes
    bumped_share: float = 0.1  # of the picture is unlike the background when the camera may have moved
    bump_misfit_ratio: float = 0.7  # a shift must explain this much
    usual_edge_share: float = 0.075  # of the picture's short side: the scale for hands until a die has been seen
    max_edge_share: float = 0.18  # larger dice are foam ones, and no measure of a hand
    palm_edges: float = 1.6  # a palm is wider than this
    patchy_palm_share: float = 0.7  # of a palm's area is enough to keep a hand...
    patchy_after_s: float = 0.5  # ...that has been in one place for this long
    faint_palm_edges: float = 2.2  # how far a palm that was not found must reach round the dice on it
    finger_edges: float = 0.3  # a finger is wider than this
    finger_area_edges: float = 0.5  # squared: the least of a finger that reaches in from the border
    outline_contrast: float = 0.1  # the least step in colour across the outline of a thing
    trace_ratio: float = 0.6  # an outline this much weaker than in the background marks where a thing was
    still_outline_share: float = 0.1  # of the outline may be changing, in a thing that is still
    die_radius_edges: float = 0.95
    grip_edges: float = 1.2  # a hand this near a die's centre is touching it
    touch_memory_s: float = 0.2
    in_palm_share: float = 0.55  # of the ring round a die is not background when it lies on a hand
    pattern_share: float = 0.1  # a place that differs less from the background is part of its pattern
    rolling_area_edges: float = 0.4  # squared: the least that a rolling die changes
    rolling_span_edges: float = 6.0  # the longest blur of one
    shake_step_edges: float = 0.12  # a cup that moves this far...
    shake_turns: int = 4  # ...and turns back this often...
    shake_s: float = 1.0  # ...in this time...
    shake_span_edges: float = 2.0  # ...without getting further than this, is being rattled

    # Scanner
    sweep_interval_s: float = 5.0  # between searches of the whole picture, if anything has changed
    object_search_interval_s: float = 0.8  # between searches, at every scale, of new things that are no known die
    search_margin_edges: float = 1.5
    max_candidates: int = 48
    rival_strength: float = 0.4  # of another candidate on the face of a die that has stopped
    likely_presence: float = 0.8  # the reader's probability that there is a die at all
    clear_presence: float = 0.96

    # Tracker
    rest_s: float = 0.19  # dice may lie only a quarter of a second before a hand takes them
    lost_s: float = 0.25  # a moving die unseen for this long is dropped
    drift_edges: float = 0.16  # that a resting die may seem to move
    same_place_edges: float = 0.3
    step_edges: float = 1.6  # the furthest that a die is followed from one frame to the next
    same_die_ratio: float = 1.6  # between the sizes that one die can seem to have
    same_look: float = 0.85  # the correlation of two crops of a die that has not turned
    roll_edges: float = 0.6  # travelled clear of hands, by a die that was thrown
    roll_memory_s: float = 0.6  # a die that appears this soon after a rolling blur is that blur
    passing_s: float = 0.25  # a hand that hides a place for less is only passing
    push_s: float = 0.35  # a die that moves this soon after another vanished...
    push_edges: float = 4.0  # ...and this near, is that die
    handling_edges: float = 3.0  # a die that stays this near to where it lay was not thrown
    vacant_s: float = 0.3  # a die has left when its place has been empty for this long
    carried_s: float = 1.5  # a die from an empty place may be in a hand that is still in view for this long
    max_held_s: float = 5.0  # a die that is dead still for longer lies on something that was put on the surface
    reread_s: float = 2.0  # for which a die that has stopped is read again
    sized_dice: int = 9  # the latest dice, which give the size to search for
    size_spread_ratio: float = 1.5  # between the usual size and the smallest that is searched for
    odd_size_ratio: float = 2.2
    border_edges: float = 2.0  # a die lost this near the border, and heading for it, rolled out of view
    unread_s: float = 1.0  # from the last of a roll to saying that no die was found
    remembered_dice: int = 40

    # Collector
    together_s: float = 1.0  # dice that set off within this time came from one hand
    stray_s: float = 4.0  # a die that lay alone for longer may be no part of the next throw
    abandoned_s: float = 30.0  # nor may several that lay this long
    next_die_s: float = 2.0  # the wait for more dice, when those seen may not be all
    moving_wait_s: float = 1.5  # the longest that a full throw waits for some other die to stop
    doubt_wait_s: float = 4.0  # the same before a question
    second_look_s: float = 0.9  # for an unsure die to become clear
    cup_s: float = 0.4  # a cup covers its dice for at least this long
    rearranged_edges: float = 0.5  # dice that shift alike to within this were pushed, or the camera was
    gathered_ratio: float = 0.7  # dice whose spread shrinks to this were gathered
    just_played_s: float = 5.0  # a die knocked over within this time may correct its throw
    max_waiting_throws: int = 8  # behind an open question


SETTINGS = Settings()
