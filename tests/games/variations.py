"""Every game with every combination of its options, each at a few telling values."""

from contextlib import suppress
from itertools import product

from companion.games.catalogue import all_games
from companion.games.explained import with_options
from companion.games.options import Choice, Number, Switch
from companion.messages import Malformed


def values(option):
    """The default comes first."""
    if isinstance(option, Switch):
        others = [True, False]
    elif isinstance(option, Choice):
        others = list(option.choices)
    elif isinstance(option, Number) and option.only:
        others = option.only
    elif isinstance(option, Number):
        others = range(option.least, option.most + 1) if option.most < 10 else [option.least, option.least + 30]
    else:
        others = ["Oslo"]
    return list(dict.fromkeys([option.default, *others]))


def variations(id):
    """A new game for each combination that makes sense."""
    kind = all_games()[id]
    options = kind.about.options
    for chosen in product(*map(values, options)):
        with suppress(Malformed):
            yield with_options(kind, {option.name: value for option, value in zip(options, chosen, strict=True)})
