# Khepera I, fitted to a real robot's readings. docs/robots.md gives the source of each value.
name: khepera1
firmware: khepera1
diameter: 0.055
height: 0.03
contact_radius: 0.0275
wheels:
  base: 0.053
  radius: 0.0075
  speed_unit: 0.008
  max_speed: 127
  count_length: 0.00008
  travel_noise: 0.03
  turn_noise: 0.03
sensors:
  - {x: 0.01, y: 0.024, bearing: 79, gain: 1.28, stretch: 0.96}
  - {x: 0.019, y: 0.017, bearing: 45, gain: 0.94, stretch: 1.03}
  - {x: 0.025, y: 0.006, bearing: 8, gain: 0.73, stretch: 1.01}
  - {x: 0.025, y: -0.006, bearing: -8, gain: 0.74, stretch: 0.88}
  - {x: 0.019, y: -0.017, bearing: -45, gain: 1.04, stretch: 1.06}
  - {x: 0.01, y: -0.024, bearing: -79, gain: 0.91, stretch: 1.24}
  - {x: -0.024, y: -0.01, bearing: -179, gain: 0.88, stretch: 1.03}
  - {x: -0.024, y: 0.01, bearing: 179, gain: 1.19, stretch: 1.20}
proximity:
  ceiling: 1023
  noise: 0.10
  idle_noise: 14
  rays:
    - angle: 0
      curve: [[0.012, 633.3], [0.018, 633.3], [0.022, 378.9], [0.025, 229.3], [0.028, 150.7],
              [0.031, 79.1], [0.035, 22.2], [0.039, 0.0]]
    - angle: 21
      curve: &side [[0.012, 520.6], [0.018, 520.6], [0.022, 311.5], [0.025, 188.5], [0.028, 123.9],
                    [0.031, 65.1], [0.035, 18.2], [0.039, 0.0]]
    - angle: -21
      curve: *side
light:
  dark: 500
  bright: 50
  noise: 0.05
