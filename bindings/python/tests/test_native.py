"""The generated low level matches the description of the headers, and the library."""

import ctypes
import json

import numpy as np
import pytest

import burgh
from burgh import native


@pytest.fixture
def api(root):
    return json.loads((root / "bindings/api.json").read_text())


def test_every_public_function_is_bound(api):
    assert len(api["functions"]) > 300
    for function in api["functions"]:
        assert getattr(native, function["name"]).__name__ == function["name"]


def test_every_struct_is_laid_out_as_in_c(api):
    for struct in api["structs"]:
        made = getattr(native, struct["name"])
        assert ctypes.sizeof(made) == struct["size"]
        for field in struct["fields"]:
            member = getattr(made, field["name"])
            assert (member.offset, member.size) == (field["offset"], field["size"])


def test_the_buffer_for_messages_is_an_error_s_size():
    assert ctypes.sizeof(burgh._library._ErrorBuffer) == ctypes.sizeof(native.burgh_error)


def test_a_pose_is_laid_out_as_in_c(town):
    dtype = town.poses().dtype
    assert dtype.itemsize == ctypes.sizeof(native.burgh_pose)
    for name, _ in native.burgh_pose._fields_:
        assert dtype.fields[name][1] == getattr(native.burgh_pose, name).offset


def test_a_world_can_be_passed_to_a_c_function(town):
    summary = native.burgh_town_summary()
    native.burgh_town_summarise(town, summary)
    assert (summary.residents, summary.hour) == (200, 8)


def test_a_failed_call_raises_with_its_status(town):
    with pytest.raises(burgh.Error, match="12345") as raised:
        native.burgh_household_remove(town, 12345)
    assert raised.value.status == native.BURGH_ERROR_NOT_FOUND


def test_a_struct_refuses_an_unknown_member_and_a_number_that_does_not_fit():
    with pytest.raises(AttributeError):
        native.burgh_world_def(threads=2)
    for number in (-1, 2**32 + 1, np.int64(2**32 + 1)):
        with pytest.raises(ValueError, match="thread_count"):
            native.burgh_world_def(thread_count=number)
