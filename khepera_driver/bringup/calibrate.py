"""`alec robot calibrate`: the guided measurements behind a calibration file."""

import math

import numpy as np

from khepera_driver.bringup.maneuvers import Session
from khepera_driver.calibration import Calibration, LightCalibration, WheelCalibration
from khepera_driver.robot_model import RobotModel, Sensor, SensorResponse
from khepera_driver.support.errors import UserError

RUN_DIAMETERS = 4
SPINS = 2
GAP_SHARES = (0.05, 0.15, 0.3, 0.45, 0.6, 0.72)  # Of the sensors' reach, or of a diameter if less.
PEAK_DEGREES = 12
GAINS, STRETCHES = np.geomspace(0.25, 4, 81), np.geomspace(0.6, 1.6, 61)


def calibrate(session: Session) -> Calibration:
    """Lead the person through four measurements."""
    baselines, dark = _measure_rest(session)
    light = _measure_light(session, dark)
    wheels = _measure_wheels(session)
    gaps, peaks = _measure_wall(session, wheels)
    robot = session.robot
    sensors = [
        fit_sensor(robot, index, baselines[index], gaps, peaks[:, index])
        for index in range(len(robot.sensors))
    ]
    return Calibration(robot=robot.name, wheels=wheels, sensors=sensors, light=light)


def _measure_rest(session: Session) -> tuple[np.ndarray, float]:
    clear = 100 * max(session.robot.reach(sensor) for sensor in session.robot.sensors) + 5
    session.ask(
        f"1/4 Put the robot in the arena, {clear:.0f} cm from everything, with the arena's lamps"
        " off and the room lit as in a trial. Press Enter. "
    )
    proximity, light = session.look(40)
    # Below the idle noise a reading is noise, and no baseline.
    baselines = np.where(proximity > session.robot.proximity.idle_noise, proximity, 0)
    return baselines, float(np.median(light))


def _measure_light(session: Session, dark: float) -> LightCalibration:
    question = "2/4 Hold a lit lamp of the arena 1 cm in front of the robot. Press Enter. "
    while True:
        session.ask(question)
        _, light = session.look()
        bright = float(light[np.argmax(abs(light - dark))])
        ceiling, inverted = session.khepera.link.dialect.ceiling, bright > dark
        if abs(bright - dark) > ceiling / 10:
            levels = (ceiling - dark, ceiling - bright) if inverted else (dark, bright)
            return LightCalibration(
                dark=round(levels[0]), bright=round(levels[1]), inverted=inverted
            )
        question = "The sensors barely see it. Use a filament lamp, not an LED. Press Enter. "


def _measure_wheels(session: Session) -> WheelCalibration:
    size, base = session.robot.diameter, session.robot.wheels.base
    run = RUN_DIAMETERS * size
    session.ask(
        f"3/4 Mark where the robot stands, with {100 * (run + size):.0f} cm free ahead of it."
        " It will drive. Press Enter. "
    )
    counted = session.move(run, run, speed=size)[0].mean()
    millimetres = session.ask_number(
        "How far did it go, in mm? ", round(700 * run), round(1400 * run)
    )
    scale = millimetres / 1000 / counted
    session.ask(f"Mark which way it faces. It will spin {SPINS} times to its left. Press Enter. ")
    arc = SPINS * math.pi * base / scale
    left, right = session.move(-arc, arc, speed=size / 2)[0]
    past = session.ask_number("How many degrees past the mark? If short, with a minus: ", -150, 150)
    measured_base = scale * (right - left) / math.radians(360 * SPINS + past)
    return WheelCalibration(scale=round(scale, 4), base=round(measured_base, 5))


def _measure_wall(session: Session, wheels: WheelCalibration) -> tuple[np.ndarray, np.ndarray]:
    """Back away from a wall in steps, and spin at each. Give the gaps, and each sensor's peaks."""
    robot = session.robot
    reach = min(float(np.mean([robot.reach(sensor) for sensor in robot.sensors])), robot.diameter)
    circle = math.pi * (wheels.base or robot.wheels.base) / wheels.scale
    session.ask(
        "4/4 Set the robot squarely against a long wall of the arena, facing it. It will back off"
        f" and spin {len(GAP_SHARES)} times. Press Enter. "
    )
    gaps, peaks, gap, spun = [], [], 0.0, 0.0
    for index, share in enumerate(GAP_SHARES):
        back = (gap - share * reach) / wheels.scale
        gap -= wheels.scale * session.move(back, back, speed=robot.diameter / 5)[0].mean()
        # Turning back and forth keeps the cable straight, and cancels errors of the turn.
        arc = (0.0 if index % 2 else circle) - spun
        travel, readings = session.move(-arc, arc, speed=robot.diameter / 3)
        spun += (travel[1] - travel[0]) / 2
        proximity = np.array([each.proximity for each in readings])
        window = max(round(len(readings) * PEAK_DEGREES / 360), 1)
        smooth = np.lib.stride_tricks.sliding_window_view(proximity, window, axis=0).mean(axis=2)
        gaps.append(gap)
        peaks.append(smooth.max(axis=0))
    return np.array(gaps), np.array(peaks)


def fit_sensor(
    robot: RobotModel, index: int, baseline: float, gaps: np.ndarray, peaks: np.ndarray
) -> SensorResponse:
    """The gain and stretch that explain one sensor's peaks best."""
    sensor, ceiling = robot.sensors[index], robot.proximity.ceiling
    if peaks.max() - baseline < ceiling / 10:
        raise UserError(f"sensor {index} did not see the wall; clean it, or use a lighter wall")

    def misfit(candidate: Sensor) -> float:
        expected = robot.wall_reading(candidate, gaps + robot.inset(sensor))
        # Noise grows with the reading, so errors are compared as ratios.
        return float(np.sum(np.log((expected + ceiling / 20) / (peaks + ceiling / 20)) ** 2))

    candidates = (
        sensor.model_copy(update={"baseline": baseline, "gain": gain, "stretch": stretch})
        for gain in GAINS
        for stretch in STRETCHES
    )
    best = min(candidates, key=misfit)
    return SensorResponse(
        baseline=round(baseline, 1), gain=round(best.gain, 3), stretch=round(best.stretch, 3)
    )
