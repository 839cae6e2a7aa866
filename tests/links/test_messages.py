"""A message names a link's parameter, and its plain form names the control."""

import pytest

from pyengine import InputError, resolve
from pyengine.links.opening import opened


@pytest.mark.parametrize(
    ("query", "message", "plain"),
    [
        ("pool?rd=3&skill=101", "skill takes a whole", "Skill takes a whole"),
        ("pool?rd=3", "skill is missing", "Skill is missing"),
        ("opposed?skills=3,x", "each of skills takes", "Skills: each takes"),
        ("mini?label=" + "x" * 201, "label takes up to 200", "“What for” takes up to 200"),
        ("mini?luck=1", "“luck” is not a parameter", "This link sets “luck”, but there is no such"),
    ],
)
def test_both_forms_of_a_message(query, message, plain):
    with pytest.raises(InputError) as caught:
        resolve(f"#v1/{query}")
    (problem,) = opened(f"#v1/{query}", lambda mode, values: mode.resolve(values))["problems"]
    assert problem["message"] == caught.value.message
    assert problem["message"].startswith(message)
    assert problem["plain"].startswith(plain)
