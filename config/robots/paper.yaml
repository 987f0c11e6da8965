# The robot of Olivier Michel's Khepera Simulator 2.0, which the ALEC paper used.
# docs/methods.md lists where this model differs from it.
name: paper
diameter: 0.055
height: 0.030
contact_radius: 0.030
wheels:
  base: 0.050
  radius: 0.0075
  speed_unit: 0.008
  max_speed: 10
  count_length: 0.00008
  travel_noise: 0.10
  turn_noise: 0.05
sensors:
  - {x: 0.0095, y: 0.023, bearing: 90}
  - {x: 0.018, y: 0.0175, bearing: 45}
  - {x: 0.0245, y: 0.0055, bearing: 0}
  - {x: 0.0245, y: -0.0055, bearing: 0}
  - {x: 0.018, y: -0.0175, bearing: -45}
  - {x: 0.0095, y: -0.023, bearing: -90}
  - {x: -0.023, y: -0.0095, bearing: 180}
  - {x: -0.023, y: 0.0095, bearing: 180}
proximity:
  ceiling: 1023
  noise: 0.10
  idle_noise: 7
  # That simulator probes five points along each ray, so the curves are stairs.
  rays:
    - angle: 0
      curve: [[0.012, 900], [0.012, 750], [0.020, 750], [0.020, 650], [0.032, 650],
              [0.032, 160], [0.044, 160], [0.044, 40], [0.058, 40]]
    - angle: 27
      curve: &side [[0.0045, 1023], [0.0045, 800], [0.009, 800], [0.009, 600], [0.018, 600],
                    [0.018, 400], [0.029, 400], [0.029, 60], [0.045, 60]]
    - angle: -27
      curve: *side
light:
  dark: 500
  bright: 50
  noise: 0.05
