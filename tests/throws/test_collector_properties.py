"""Any order of tracker events and table commands. Every face gets a value of its own, so that it can be traced."""

import itertools
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from companion.messages import Illegal
from companion.table.throw_input import ThrowInput
from companion.throws.events import Hidden, How, NothingRead, Restarted, RolledOut, Stopped
from companion.throws.messages import Wanted
from tests.throws.events import Camera, Watching

COUNTS = st.integers(1, 3)
GAPS = st.sampled_from([0, 0.5, 1.5, 5])
PICK = st.integers(0, 11)


class Lesson(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.faces = itertools.count(1)
        self.throws = ThrowInput()
        self.camera = Camera(lambda frame: self.throws.skip(frame) or self.observe(frame))
        self.may_count = set()  # the faces that were thrown, and have not been tampered with or dealt with since
        self.played, self.shown = [], set()
        self.by_a_person = ()
        self.vouched_for = set()  # a scored die may have landed the same again, if a person says so when asked about it
        self.next_counts = itertools.repeat(2)

    def play(self, throw):
        if not throw.corrects:
            assert len(throw.values) in self.throws.wanted.counts
            assert not set(throw.values) & set(self.played) - self.vouched_for, "a die was played twice"
            self.played += throw.values
        if throw.values != self.by_a_person:
            assert throw.sure and set(throw.values) <= self.may_count, "a die that was not thrown was played unasked"
        return self.wanted(new_count=not throw.corrects)

    def wanted(self, new_count):
        dice = next(self.next_counts) if new_count else self.throws.wanted.dice
        return Wanted(dice, also=(dice + 1,) * (dice == 3))

    def change(self, kind, new_count=True):
        self.throws.follow(kind, self.wanted(new_count))

    def observe(self, frame):
        self.throws.observe(frame, counts=True)
        self.play_waiting_throws()

    def enter(self, throw):
        self.throws.entered(self.play(throw))
        self.play_waiting_throws()

    def play_waiting_throws(self):
        while throw := self.throws.take():
            self.throws.played(self.play(throw), counted=True)

    def new_faces(self, count):
        return [next(self.faces) for _ in range(count)]

    def pick(self, index):
        return self.camera.dice[index % len(self.camera.dice)]

    @initialize(counts=st.lists(COUNTS, min_size=1, max_size=3))
    def start(self, counts):
        self.next_counts = itertools.cycle(counts)
        self.change("start")

    @rule(count=st.none() | st.integers(1, 4), unsure=st.sampled_from([(), (), (0,)]), cup=st.booleans(), gap=GAPS)
    def throw(self, count, unsure, cup, gap):
        faces = self.new_faces(count or self.throws.wanted.dice)
        self.may_count |= {face for k, face in enumerate(faces) if k not in unsure}
        cup = cup and len(faces) > 1
        self.camera.land(faces, How.UNCOVERED if cup else How.ROLLED, unsure, covered_s=1.0 * cup)
        self.camera.wait(gap)
        if gap == 5:
            self.note_what_is_shown()
            questions = filter(None, (self.throws.doubt, *self.throws._collector.behind_question))
            too_many = any("but this throw is of" in str(question.doubt) for question in questions)
            explained = too_many or "not" in str(self.throws.progress.message)
            assert explained or set(faces) & {*self.played, *self.shown}, "a throw was lost in silence"

    @precondition(lambda self: len(self.camera.dice) == self.throws.wanted.dice)
    @rule(gap=GAPS)
    def the_tray_is_shaken(self, gap):
        faces = self.new_faces(len(self.camera.dice))
        self.may_count |= set(faces)
        self.camera.shake(faces)
        self.camera.wait(gap)

    @rule(how=st.sampled_from([How.UNCOVERED, How.APPEARED, How.SLID_IN]))
    def a_spare_die_turns_up_alone(self, how):
        self.camera.wait(1.1)
        self.camera.land(self.new_faces(1), how, covered_s=1)
        self.camera.wait(1.1)

    @rule(how=st.sampled_from([How.SET_DOWN, How.FOUND]), count=COUNTS, gap=GAPS)
    def spare_dice_are_seen(self, how, count, gap):
        self.camera.land(self.new_faces(count), how)
        self.camera.wait(gap)

    @precondition(lambda self: self.camera.dice)
    @rule(index=PICK, how=st.sampled_from([How.TURNED, How.KNOCKED, How.SLID, How.RETURNED]), gap=GAPS)
    def a_die_is_moved(self, index, how, gap):
        die = self.pick(index)
        face = next(self.faces) if how in (How.TURNED, How.KNOCKED) else die.value
        if how is How.KNOCKED and die.value in self.may_count and die.value not in self.played:
            self.may_count.add(face)  # dice of one throw may knock each other
        self.camera.change(die, how, face)
        self.camera.wait(gap)

    @precondition(lambda self: self.camera.dice)
    @rule(index=PICK, everything=st.booleans())
    def dice_are_taken(self, index, everything):
        self.camera.take(None if everything else [self.pick(index)])

    @precondition(lambda self: self.camera.dice)
    @rule(index=PICK)
    def a_die_is_covered(self, index):
        self.camera.tell(Hidden(self.pick(index).number))

    @rule(event=st.sampled_from([RolledOut(), NothingRead()]), moving=st.booleans(), held=st.booleans())
    def something_else_is_seen(self, event, moving, held):
        self.camera.tell(event, moving=moving, held=held)

    @rule(reason=st.sampled_from(["", "Testing"]))
    def the_camera_restarts(self, reason):
        self.camera.tell(Stopped(reason))
        self.camera.tell(Restarted())
        self.camera.settle(self.camera.dice, How.FOUND)

    @rule()
    def accept(self):
        doubt = self.throws.doubt
        self.by_a_person = doubt.values if doubt else self.throws.progress.lying
        self.vouched_for = {doubt.values[index] for index in doubt.unsure} if doubt else set()
        with suppress(Illegal):
            self.enter(self.throws.offered())
        self.vouched_for = set()

    @precondition(lambda self: self.throws.doubt)
    @rule()
    def dismiss(self):
        waiting = set(itertools.chain(*self.throws.shown_doubt()["next"]))
        self.may_count &= waiting
        self.throws.dismiss()
        self.play_waiting_throws()

    @rule(completing=st.booleans())
    def type(self, completing):
        doubt, landed = self.throws.doubt, self.throws.progress.landed * completing
        faces = self.new_faces(len(doubt.values) if doubt else self.throws.wanted.dice - len(landed))
        self.by_a_person = tuple(faces) if doubt else (*landed, *faces)
        self.enter(self.throws.typed(faces, together=False))
        if not doubt:
            self.may_count = set()

    @rule(kind=st.sampled_from(["skip", "undo", "start", "paused"]))
    def the_game_moves_on(self, kind):
        self.may_count = set()
        self.change(kind, new_count=kind != "paused")

    @rule(kind=st.sampled_from(["correct", "hold"]))
    def the_game_changes(self, kind):
        asked = self.throws.doubt
        self.change(kind, new_count=False)
        if asked:
            assert (self.throws.doubt is asked) == (kind == "hold" or not asked.corrects)

    @invariant()
    def note_what_is_shown(self):
        self.shown.update(self.throws.progress.landed)
        if doubt := self.throws.shown_doubt():
            self.shown.update(doubt["dice"], *doubt["next"])
        assert not set(self.throws.progress.lying) & set(self.played), "a scored die is offered again"


TestLesson = Lesson.TestCase
TestLesson.settings = settings(max_examples=150, stateful_step_count=30, deadline=None, derandomize=True, database=None)


ARRIVALS = [How.ROLLED, How.UNCOVERED, How.APPEARED, How.SLID_IN, How.SET_DOWN]
MOVES = [How.KNOCKED, How.TURNED, How.SLID, How.PUT_BACK, How.RETURNED]


@given(st.lists(st.tuples(st.sampled_from(ARRIVALS + MOVES), GAPS), min_size=1, max_size=4), GAPS)
@settings(max_examples=300, deadline=None, derandomize=True, database=None)
def test_no_settled_change_of_the_wanted_dice_ends_in_silence(changes, pause):
    camera, faces = Watching(len(changes)), itertools.count(1)
    scored = camera.throw([next(faces) for _ in changes])
    camera.said(wait=pause)
    for die, (how, gap) in zip(scored, changes, strict=True):
        if how in ARRIVALS:
            camera.take([die])
            camera.land([next(faces)], how)
        else:
            camera.change(die, how, next(faces) if how in (How.KNOCKED, How.TURNED) else None)
        camera.wait(gap)
    hows = {how for how, _ in changes}
    played_or_asked = camera.said(wait=5)
    some_are_still_to_be_thrown = camera.collector.progress.landed and How.ROLLED in hows
    nothing_but_fingers = hows <= {How.TURNED, How.SET_DOWN, How.SLID, How.PUT_BACK, How.RETURNED}
    assert played_or_asked or some_are_still_to_be_thrown or nothing_but_fingers
