# Khepera IV. docs/robots.md gives the source of each value.
name: khepera4
firmware: khepera4
diameter: 0.1408
height: 0.058
contact_radius: 0.0704
wheels:
  base: 0.1054
  radius: 0.021
  speed_unit: 0.000678181
  max_speed: 1200
  count_length: 0.0000067818
  travel_noise: 0.03
  turn_noise: 0.03
sensors:
  - {x: -0.0495, y: 0.0495, bearing: 135, baseline: 100}
  - {x: 0.0000, y: 0.0700, bearing: 90, baseline: 100}
  - {x: 0.0495, y: 0.0495, bearing: 45, baseline: 100}
  - {x: 0.0700, y: 0.0000, bearing: 0, baseline: 100}
  - {x: 0.0495, y: -0.0495, bearing: -45, baseline: 100}
  - {x: 0.0000, y: -0.0700, bearing: -90, baseline: 100}
  - {x: -0.0495, y: -0.0495, bearing: -135, baseline: 100}
  - {x: -0.0700, y: 0.0000, bearing: 180, baseline: 100}
proximity:
  ceiling: 1000
  noise: 0.05
  idle_noise: 0
  rays:
    - angle: 0
      curve: [[0.03, 450.5], [0.04, 335.0], [0.05, 200.0], [0.06, 142.5], [0.07, 110.0],
              [0.08, 77.5], [0.1, 50.0], [0.15, 17.5], [0.2, 5.0], [0.25, 0.0]]
    - angle: 20
      curve: &side [[0.0319, 225.2], [0.0426, 167.5], [0.0532, 100.0], [0.0639, 71.2],
                    [0.0745, 55.0], [0.0851, 38.8], [0.1064, 25.0], [0.1596, 8.8], [0.2128, 2.5],
                    [0.266, 0.0]]
    - angle: -20
      curve: *side
light:
  dark: 960
  bright: 100
  noise: 0.05
