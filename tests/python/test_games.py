"""Games, parameters, and processes whose steps are Python's."""

import csv
import pickle
import runpy
from fractions import Fraction
from pathlib import Path

import exactdeal as ed
import pytest

ROOT = Path(__file__).parents[2]
GAMES = ROOT / "docs/games"


def red_black(state):
    red, black = state
    if not red + black:
        return ed.End(0)
    turn = ed.Chance([(red, ed.Gain(1, (red - 1, black))), (black, ed.Gain(-1, (red, black - 1)))])
    return ed.Choice({"stop": ed.End(0), "turn": turn})


def test_a_process_has_the_law_of_the_same_game():
    own = ed.process((26, 26), red_black, cross_check=True, trials=1000)
    game = ed.play(GAMES / "red-black.game", params={"n": 26})
    assert own.mean == game.mean == Fraction(41984711742427, 15997372030584)
    assert own.distribution == game.distribution and own.is_confirmed
    assert own.first_choice == game.first_choice == {"turn": own.mean, "stop": 0}
    assert pickle.loads(pickle.dumps(game)).to_markdown() == game.to_markdown()
    assert ed.process((26, 26), red_black, aim="low").mean == -own.mean


def test_a_parameter_may_be_a_range():
    answers = ed.play(GAMES / "red-black.game", params={"n": range(1, 4)})
    assert [str(answer.mean) for answer in answers] == ["1/2", "2/3", "17/20"]
    sweep = ed.hand("count(a)", deck={"a": "s", "b": "4 - s"}, draw=1, params={"s": range(5)})
    assert [answer.mean for answer in sweep] == [Fraction(copies, 4) for copies in range(5)]


def test_the_secretary_problem_has_its_threshold_formula():
    best_chance = runpy.run_path(str(GAMES / "secretary.py"))["best_chance"]
    assert best_chance(100) == Fraction(37, 100) * sum(Fraction(1, k) for k in range(37, 100))


def test_the_float_script_is_checked_by_its_own_states():
    peak = runpy.run_path(str(GAMES / "piles_process.py"))["peak"](12)
    script = runpy.run_path(str(ROOT / "tests/benchmark/peers/piles_float.py"))["expected_peak"]
    assert peak.distribution == ed.piles(12).distribution
    assert peak.check(script(12)).holds and not peak.check(script(12) + 1e-9).holds


def test_a_law_with_no_last_value_has_only_its_moments():
    def wait(_):
        return ed.Gain(1, ed.Chance([(Fraction(1, 6), ed.End()), (Fraction(5, 6), "again")]))

    answer = ed.process("start", wait)
    assert (answer.mean, answer.variance) == (6, 30)
    assert answer.check(6).holds and "Variance" in answer._repr_html_()
    for whole_law in (lambda: answer.distribution, lambda: answer.chance(at_least=2)):
        with pytest.raises(ed.BadInput, match="no last value"):
            whole_law()


def test_an_exception_in_a_step_reaches_the_caller_as_it_is():
    fault = KeyError("mine")

    def step(state):
        if state == 3:
            raise fault
        return ed.Chance([(1, state + 1), (0, [])])

    with pytest.raises(KeyError) as raised:
        ed.process(0, step)
    assert raised.value is fault


@pytest.mark.parametrize(
    ("step", "error", "words"),
    [
        (lambda _: ed.Chance([(0.5, ed.End(1))]), TypeError, "not exact"),
        (lambda _: ed.End(0.5), TypeError, "whole number"),
        (lambda _: [1], TypeError, "unhashable"),
        (lambda _: None, ed.BadInput, "returned None"),
        (lambda state: ed.Choice({"stay": state, "go": ed.End(1)}), ed.BadInput, "never ends"),
        (lambda state: state + 1, ed.PastLimit, "max_memory="),
    ],
)
def test_a_faulty_process_is_refused(step, error, words):
    with pytest.raises(error, match=words):
        ed.process(0, step, max_memory="30M")


def test_a_strategy_is_written_and_a_missing_file_is_named(tmp_path):
    path = tmp_path / "best.csv"
    ed.play(GAMES / "blackjack.game", packs=1, dealt=["10S", "6H", "KD"], strategy=path)
    first = next(csv.DictReader(path.read_text().splitlines()))
    assert (first["hand"], first["best"], first["next_best"]) == ("6H 10/J/Q/K", "play", "double")
    assert first["dealer"] == "10/J/Q/K"
    with pytest.raises(ed.BadInput, match="no file"):
        ed.play(tmp_path / "my game")
