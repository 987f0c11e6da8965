"""Whatever has happened to a checkpoint, it works or it is refused in one line."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import finished

from alec_ros.learning.checkpoint import CHECKPOINT
from khepera_driver.support.errors import UserError

PATH = Path("damaged.safetensors")
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@pytest.fixture(scope="module", params=["alec2", "alec4"])
def sound(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("agent") / "sound.safetensors"
    memory = 64 * (request.param == "alec4")
    agents = finished(steps=20_000, controller=request.param, learning__memory=memory).agents
    agents.save(0, path, step=20_000)
    return CHECKPOINT.read(path)


def works_or_is_refused():
    try:
        outcome = finished(checkpoint=str(PATH), steps=1000).steps.item()
    except UserError as error:
        outcome = str(error)
    assert outcome == 1000 or re.fullmatch(f"{PATH}: .*", outcome)


@given(data=st.data())
def test_with_any_bytes_changed(sound, data):
    content = bytearray(sound.path.read_bytes())
    for place in data.draw(st.lists(st.integers(0, len(content) - 1), min_size=1, max_size=4)):
        content[place] = data.draw(st.integers(0, 255))
    PATH.write_bytes(content)
    works_or_is_refused()


@given(data=st.data())
def test_with_any_entry_of_its_header_changed_or_gone(sound, data):
    header = sound.header | {"settings": dict(sound.header["settings"])}
    branch = data.draw(st.sampled_from([header, header["settings"]]))
    key = data.draw(st.sampled_from(sorted(branch.keys() - {"kind", "format_version"})))
    branch[key] = data.draw(VALUES)
    if data.draw(st.booleans()):
        del branch[key]
    CHECKPOINT.write(PATH, header, sound.arrays)
    works_or_is_refused()


@given(data=st.data())
def test_with_any_array_replaced_or_gone(sound, data):
    arrays = dict(sound.arrays)
    name = data.draw(st.sampled_from(sorted(arrays)))
    shape = data.draw(st.sampled_from([arrays[name].shape, (0,), (1,), (2, 3)]))
    value = data.draw(st.sampled_from([-1, 0, 3, 200, 2**31, 2**62]))
    kind = data.draw(st.sampled_from([arrays.pop(name).dtype, np.int64, np.float64, None]))
    if kind is not None:
        arrays[name] = np.full(shape, value).astype(kind)
    CHECKPOINT.write(PATH, sound.header, arrays)
    works_or_is_refused()
