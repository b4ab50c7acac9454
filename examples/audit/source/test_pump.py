"""`pytest --junitxml ../junit.xml -o junit_family=xunit1` makes the example's automated results."""

import pytest
from pump import Pump, minutes_remaining, rate


@pytest.mark.parametrize(("weight", "expected"), [(3.5, 0.7), (70, 13.1), (140, 26.2)])
def test_rate_follows_weight(record_property, weight, expected):
    record_property("requirement", "SRS-1.1")
    record_property("calculated rate", f"{rate(5, weight, 1600)} mL/h")
    assert rate(5, weight, 1600) == expected


def test_rate_above_hard_limit_is_refused(record_property):
    record_property("requirement", "SRS-1.2")
    assert Pump().set_rate(100.1, confirmed=True) == "refused"


def test_rate_between_limits_needs_confirmation(record_property):
    record_property("requirement", "SRS-1.2, SRS-1.3")
    assert Pump().set_rate(50) == "running"
    assert Pump().set_rate(50.1) == "confirm"
    assert Pump().set_rate(100, confirmed=True) == "running"


def test_occlusion_stops_the_infusion(record_property):
    record_property("requirement", "SRS-2")
    record_property("pressure", "301 mmHg")
    pump = Pump()
    pump.set_rate(20)
    pump.sense(pressure=301)
    assert (pump.flow, pump.alarm) == (0, "occlusion")


def test_low_battery_warns(record_property):
    record_property("requirement", "SRS-4")
    pump = Pump()
    pump.sense(battery_minutes=29)
    assert pump.alarm == "low battery"


def test_time_remaining_for_whole_minutes(record_property):
    record_property("requirement", "SRS-5")
    assert minutes_remaining(50, 25) == 120


def test_time_remaining_is_rounded_down(record_property):
    record_property("requirement", "SRS-5")
    assert minutes_remaining(50, 14) == 214
    assert minutes_remaining(50, 13) == 230


def test_change_of_rate_is_logged(record_property):
    record_property("requirement", "SRS-6")
    pump = Pump()
    pump.set_rate(20, time="09:15")
    assert pump.log == [("09:15", 20)]


def test_new_pump_is_idle():
    assert Pump().flow == 0
