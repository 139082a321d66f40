"""Random play across every layer: nothing raises, state survives storage, and every scene can end."""

from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.render.cards.card import card_embed, card_rows
from bot.render.cards.screens import gm_screen, more_screen
from rules.chase.state import ChaseState
from rules.combat.state import FightState
from rules.core.errors import RuleError
from rules.core.gm_actions import AddNpc, EndScene, NextRound
from rules.core.offers import offers
from rules.core.player_actions import Choose, Join
from rules.core.rounds import awaited
from rules.core.scene import Scene
from rules.core.settings import SYSTEM
from rules.core.sides import Side
from rules.core.validation import validate
from rules.engine import apply
from rules.gm_calls import gm_calls
from rules.history import Taken, replay
from rules.storage.codec import ACTIONS, EVENTS, SCENES
from rules.view import view, viewer_for
from tests.kit import GM
from tests.rules.arbitrary import KINDS, any_action, any_setting, any_sheet

STARTS = [kind for kind in KINDS if kind.cls.__name__.startswith(("Start", "SetCrowd"))]


def next_move(rng, scene):
    """Who does what, and whether the rules have said that it is legal."""
    roll = rng.random()
    choices = [(c, offer) for c in scene.cast.values() for offer in offers(scene, c)] if roll < 0.6 else []
    if choices and not scene.paused:
        character, offer = rng.choice(choices)
        return character.player or GM, Choose(offer.key, character.id), True
    if roll < 0.66 and (calls := gm_calls(scene)):
        return GM, rng.choice(calls).action, True
    if roll < 0.76 and not scene.over:
        return GM, NextRound(), True
    others = [
        (rng.randint(100, 104), Join(any_sheet(rng), rng.choice([None, None, "fleeing"]))),
        (GM, AddNpc(any_sheet(rng), rng.choice([1, 1, 3]))),
        (GM, any_setting(rng)),
        (GM, any_action(rng, scene, STARTS)),
        *((GM, any_action(rng, scene)) for _ in range(4)),
    ]
    return *rng.choice(others), False


def opening(rng):
    scene = Scene(rng.randbytes(8), (GM,), settings={"moments": rng.random() < 0.7})
    scene.settings["system"] = rng.choice(SYSTEM.options)
    while not scene.layers:
        with suppress(RuleError):
            scene = apply(scene, any_action(rng, scene, STARTS), GM).scene
    for user in (100, 101):
        scene = apply(scene, Join(any_sheet(rng)), user).scene
    return scene


def hold_to_account(scene):
    """Someone can always go on, and the layers agree with each other."""
    assert scene.over or scene.paused or awaited(scene)
    validate(scene)
    for decision in awaited(scene):
        assert decision.who is None or offers(scene, scene.cast[decision.who]), decision
    for character in scene.cast.values():
        assert character.grappling is None or scene.cast[character.grappling].grappling == character.id
    chase, fight = scene.layer(ChaseState), scene.layer(FightState)
    if chase and not scene.over:
        assert set(chase.fighters) == set(fight.fighters if fight else ())
        assert chase.suspended or not fight


def look_at(rng, scene):
    public, private = view(scene), view(scene, viewer_for(scene, GM))
    assert not public.secrets
    assert len(card_embed(public)) <= 6000
    ids = [button.id for row in card_rows(public, "0.1") for button in row]
    assert len(ids) == len(set(ids)) <= 25
    assert max(map(len, ids)) <= 90
    assert len(gm_screen(scene, private, "0.1", 0, 0).rows) <= 5
    if scene.cast:
        assert len(more_screen(scene, private, rng.choice(list(scene.cast.values())), "0.1", None).rows) <= 5


def play(seed, steps=80):
    rng = Random(seed)
    first = scene = opening(rng)
    past = []
    for _ in range(steps):
        by, action, legal = next_move(rng, scene)
        stored = SCENES.encode(scene)
        try:
            outcome = apply(scene, action, by)
        except RuleError:
            assert not legal, action
            continue
        finally:
            assert SCENES.encode(scene) == stored  # so undo, which returns to the earlier scene, is exact
        assert ACTIONS.decode(ACTIONS.encode(action)) == action
        assert EVENTS.decode(EVENTS.encode(outcome.events)) == outcome.events
        past.append(Taken.of(by, action, scene.round, outcome.events))
        scene = SCENES.decode(SCENES.encode(outcome.scene))
        assert scene == outcome.scene
        hold_to_account(scene)
        look_at(rng, scene)
    assert [first, *(outcome.scene for _, outcome in replay(first, past).steps)][-1] == scene
    run_out(scene)


def run_out(scene):
    """Left to itself, a chase with two sides and a last round comes to an end. The GM can end anything."""
    chase = scene.layer(ChaseState)
    if chase and not scene.over and {runner.side for runner in chase.runners.values()} == set(Side):
        for _ in range((chase.last_round(scene) or 0) + 2):
            if not scene.over:
                scene = apply(scene, NextRound(), GM).scene
        chase = scene.layer(ChaseState)
        assert not chase or chase.suspended or chase.last_round(scene) is None or chase.uncounted
    assert scene.over or apply(scene, EndScene(), GM).scene.over


@settings(max_examples=120)
@given(st.integers(0, 2**32))
def test_random_play(seed):
    play(seed)
