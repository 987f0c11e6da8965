# Khepera III, with the wheel units of firmware below 3.0. docs/robots.md gives the source of each value.
name: khepera3
firmware: khepera3
diameter: 0.13
height: 0.07
contact_radius: 0.065
wheels:
  base: 0.08841
  radius: 0.0205
  speed_unit: 0.000006944
  max_speed: 43000
  count_length: 0.0000466
  travel_noise: 0.03
  turn_noise: 0.03
sensors:
  - {x: -0.038, y: 0.048, bearing: 128, baseline: 11}
  - {x: 0.019, y: 0.062, bearing: 75, baseline: 11}
  - {x: 0.045, y: 0.046, bearing: 42, baseline: 11}
  - {x: 0.062, y: 0.015, bearing: 13, baseline: 11}
  - {x: 0.062, y: -0.015, bearing: -13, baseline: 11}
  - {x: 0.045, y: -0.046, bearing: -42, baseline: 11}
  - {x: 0.019, y: -0.062, bearing: -75, baseline: 11}
  - {x: -0.038, y: -0.048, bearing: -128, baseline: 11}
  - {x: -0.048, y: 0, bearing: 180, baseline: 11}
proximity:
  ceiling: 3960
  noise: 0.15
  idle_noise: 0
  rays:
    - angle: 0
      curve: [[0.009, 1975.0], [0.0135, 1775.0], [0.018, 1317.0], [0.0225, 967.0], [0.027, 707.5],
              [0.036, 415.0], [0.0495, 204.5], [0.0675, 91.0], [0.0855, 45.0], [0.1035, 24.5],
              [0.153, 6.0], [0.252, 0.0]]
    - angle: 20
      curve: &side [[0.0096, 987.5], [0.0144, 887.5], [0.0192, 658.5], [0.0239, 483.5],
                    [0.0287, 353.8], [0.0383, 207.5], [0.0527, 102.2], [0.0718, 45.5],
                    [0.091, 22.5], [0.1101, 12.2], [0.1628, 3.0], [0.2682, 0.0]]
    - angle: -20
      curve: *side
light:
  dark: 4000
  bright: 400
  noise: 0.05
