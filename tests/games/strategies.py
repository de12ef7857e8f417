"""Anything that could arrive as JSON, with the near misses made likely."""

from hypothesis import strategies as st

any_text = st.text(st.characters(exclude_categories=()), max_size=70) | st.text(
    "0123456789,.;[] km\u200d\u0301", max_size=9
)
keys = (
    st.sampled_from(["x", "y", "width", "height", "player", "id", "place", "throw", "dice", "game", "players"])
    | any_text
)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 8) | st.integers() | st.floats() | any_text,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=6,
)
