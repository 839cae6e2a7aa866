"""Going on with a roll, and taking a throw back."""

import pytest

from pyengine import InputError, resolve
from pyengine.features.roll.requests import go_on, take_back

TASK = "#v1/task?skill=3&rd=4&goal=30&start=8"


def test_the_first_throw_picks_a_seed_and_later_ones_keep_it():
    first = go_on(TASK.replace("start=8", "start=20"), 1)
    assert first["setup"]["seed"]
    assert first["setup"]["shifts"] == [1]
    second = go_on(TASK + "&seed=ember-6552&shifts=1", -1)
    assert second["link"] == resolve(TASK + "&seed=ember-6552&shifts=1,-1")["link"]


def test_taking_a_throw_back_keeps_the_seed():
    back = take_back(TASK + "&seed=ember-6552&shifts=1")
    assert back["link"] == resolve(TASK + "&seed=ember-6552")["link"]


def test_a_team_s_real_dice_come_and_go_a_throw_at_a_time():
    team = "#v1/task?skills=3,2&rd=3&goal=30"
    one = go_on(team, 0, [5, 4, 6])["link"]
    two = go_on(one, 1, [4, 4, 3])
    assert two["setup"]["dice"] == [5, 4, 6, 4, 4, 3]
    assert take_back(two["link"])["link"] == one
    assert take_back(one)["link"] == team


def test_a_tap_too_many_leaves_an_ended_task_as_it_is():
    ended = "#v1/task?dice=5,5,5&skill=3&rd=4&goal=9&shifts=0"
    assert go_on(ended, 0, [1, 1, 1])["link"] == ended


def test_a_pace_that_does_not_fit_is_refused():
    with pytest.raises(InputError) as refusal:
        go_on(TASK + "&deadline=10", 1)
    assert refusal.value.field == "shifts"
