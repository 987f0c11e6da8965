# Khepera II, fitted to a real robot's readings. docs/robots.md gives the source of each value.
name: khepera2
firmware: khepera2
diameter: 0.07
height: 0.03
contact_radius: 0.035
wheels:
  base: 0.053
  radius: 0.0075
  speed_unit: 0.008
  max_speed: 127
  count_length: 0.00008
  travel_noise: 0.03
  turn_noise: 0.03
sensors:
  - {x: 0.0096, y: 0.0316, bearing: 73, baseline: 38, gain: 0.66}
  - {x: 0.0237, y: 0.0229, bearing: 44, baseline: 48, gain: 1.08}
  - {x: 0.0323, y: 0.0069, bearing: 12, baseline: 57, gain: 0.88}
  - {x: 0.0323, y: -0.0069, bearing: -12, baseline: 86, gain: 1.08}
  - {x: 0.0237, y: -0.0229, bearing: -44, baseline: 43, gain: 0.95}
  - {x: 0.0096, y: -0.0316, bearing: -73, baseline: 69, gain: 0.93}
  - {x: -0.0323, y: -0.0069, bearing: -168, baseline: 88, gain: 0.90}
  - {x: -0.0323, y: 0.0069, bearing: 168, baseline: 150, gain: 0.99}
proximity:
  ceiling: 1020
  noise: 0.06
  idle_noise: 0
  rays:
    - angle: 0
      curve: [[0.002, 404.7], [0.006, 180.2], [0.012, 86.6], [0.022, 34.7], [0.032, 16.2],
              [0.042, 9.9], [0.052, 3.7], [0.062, 3.1], [0.082, 0.0]]
    - angle: 21
      curve: &side [[0.002, 332.6], [0.006, 148.1], [0.012, 71.2], [0.022, 28.5], [0.032, 13.3],
                    [0.042, 8.1], [0.052, 3.0], [0.062, 2.6], [0.082, 0.0]]
    - angle: -21
      curve: *side
light:
  dark: 500
  bright: 50
  noise: 0.05
