"""The protocol and the counters, with no port."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import square

from khepera_driver.robot_model import load_robot
from khepera_driver.serial.counters import Counters, wrapped
from khepera_driver.serial.firmware import FIRMWARES
from khepera_driver.serial.protocol import DIALECTS, MAX_LINE, Lines, parse_identity
from khepera_driver.sim.simulator import new_simulator

K2, K3, K4 = (DIALECTS[f"khepera{number}"] for number in (2, 3, 4))


def test_requests_are_spelled_as_in_the_manuals():
    assert K2.speeds(5, -5).encode() == b"D,5,-5\n"
    assert K3.speeds(20000, -5000).text == "D,l20000,l-5000"
    assert K4.speeds(200, -200).text == "D,200,-200"
    assert [dialect.counters().text for dialect in (K2, K3, K4)] == ["H", "R", "R"]
    assert [request.text for request in K2.leds(2)] == ["L,0,0", "L,1,1"]
    assert [request.text for request in K3.leds(1)] == ["K,0,1", "K,1,0"]
    assert [request.text for request in K4.leds(4)] == ["K,0,0,0,0,0,0,63,63,63"]
    assert K2.battery() == []
    assert K3.volts(K3.battery()[0].parse(b"v,7,4250")) == 7.425
    assert K4.volts(K4.battery()[0].parse(b"u,7425")) == 7.425


@pytest.mark.parametrize(
    ("line", "family"),
    [
        (b"b,5.02,5.01", "I/II"),
        (b"b,1,3", "III"),
        (b"b,B,5", "IV"),
        (b"b,5.02", None),
        (b"B", None),
    ],
)
def test_the_reply_to_b_tells_the_family(line, family):
    assert getattr(parse_identity(line), "family", None) == family


def test_a_newer_khepera3_has_finer_units():
    robot = load_robot("khepera3")
    old, new = (parse_identity(line).adapt(robot).wheels for line in (b"b,2,9", b"b,3,0"))
    assert (0.001 / old.speed_unit, 0.001 / new.speed_unit) == pytest.approx((144.01, 218.72), 1e-3)
    assert new.count_length == pytest.approx(0.0307e-3, 1e-3)


@pytest.mark.parametrize(
    "line",
    [
        b"o,1,2,3,4,5,6,7,8",
        b"n,1,2,3,4,5,6,7",
        b"n,1,2,3,4,5,6,7,8,9",
        b"n,1,2,3,4,5,6,7,1024",
        b"n,1,2,3,4,5,6,7,-1",
        b"n,1,2,3,4,5,6,7,",
        b"n,1,2,3,4,5,6,7,1_0",
        b"n,1,2,3,4,5,6,7,\xc6",
        b",1,2,3,4,5,6,7,8",
        b"z,Command not found",
    ],
)
def test_a_reply_with_a_wrong_letter_count_or_range_is_refused(line):
    assert K2.proximity().parse(b"n,1,2,3,4,5,6,7,1023") == [1, 2, 3, 4, 5, 6, 7, 1023]
    assert K2.proximity().parse(line) is None


chatter = st.lists(
    st.binary(max_size=300) | st.sampled_from([b"n,", b"h", b"\r\n", b"\n\r", b"1,", b",12", b"-"])
).map(b"".join)


@given(chatter, st.lists(st.integers(0, 600)))
def test_any_bytes_in_any_pieces_give_the_same_lines_and_spoil_no_later_one(junk, cuts):
    data = junk + b"\nh,-7,12\r\n"
    pieces = [data[a:b] for a, b in zip([0, *sorted(cuts)], [*sorted(cuts), None], strict=True)]
    buffer, lines = Lines(), []
    for piece in pieces:
        lines += buffer.feed(piece)
        assert len(buffer.partial) <= MAX_LINE
    assert lines == Lines().feed(data)
    assert K2.counters().parse(lines[-1]) == [-7, 12]
    for line in lines:
        assert parse_identity(line) is None or line.startswith(b"b,")
        assert all(0 <= value <= 1023 for value in K2.proximity().parse(line) or [])


def firmware(name):
    scene = square(robot=name)
    return FIRMWARES[name](scene.robot, new_simulator(scene, (0.5, 0.5, 0), seed=1))


@pytest.mark.parametrize("name", FIRMWARES)
@given(
    st.lists(
        st.from_regex(rb"\A[A-Z](,l?-?[0-9]{0,22}){0,4}\Z") | st.binary(max_size=9), max_size=6
    )
)
def test_no_request_breaks_the_firmware(name, lines):
    robot = firmware(name)
    for line in lines:
        robot.reply(line)
        robot.run(0.01)
    robot.reboot()
    assert DIALECTS[name].counters().parse(
        robot.reply(DIALECTS[name].counter_letter.encode()).strip()
    ) == [0, 0]


def test_the_firmware_punishes_another_models_requests():
    third = firmware("khepera3")
    third.reply(K2.speeds(-5000, -5000).text.encode())
    assert third.speeds == (5000, 5000)
    fourth = firmware("khepera4")
    fourth.reply(b"L,1000,1000")
    assert fourth.speeds > (0, 0)


def counts_after(readings, speed=10):
    """The counts after each of a list of readings. A reading may be read twice."""
    counters, waiting, seen = Counters(load_robot("khepera2").wheels), [readings[0], *readings], []
    while waiting:
        counters.update(lambda: waiting.pop(0), speed, seconds=0.0625)
        seen.append(counters.counts)
    return seen


@pytest.mark.parametrize("start", [2**31 - 30, -(2**31) + 30, 500_000])
@pytest.mark.parametrize(("left", "right"), [(60, 60), (-60, -60), (-60, 60)])
def test_counts_start_at_zero_and_cross_the_wrap(start, left, right):
    readings = [(wrapped(start + i * left), wrapped(start + i * right)) for i in range(3)]
    assert counts_after(readings) == [(i * left, i * right) for i in range(3)]


def test_a_damaged_digit_a_reset_and_a_push_by_hand_are_told_apart():
    assert counts_after([(5000, 5000), (5960, 5060), (5060, 5060)])[-1] == (60, 60)
    twice = counts_after([(5000, 5000), (5260, 5060), (5060, 560), (5120, 5120)])
    assert twice == [(0, 0), (0, 0), (120, 120)]
    assert counts_after([(5000, 5000), (0, 0), (1, 1), (61, 61)]) == [(0, 0), (0, 0), (60, 60)]
    assert counts_after([(5000, 5000), (5150, 5150), (5152, 5152)], speed=0)[-1] == (152, 152)
