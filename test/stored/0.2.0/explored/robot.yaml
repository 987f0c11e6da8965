name: paper
diameter: 0.055
height: 0.03
contact_radius: 0.03
wheels:
  base: 0.05
  radius: 0.0075
  speed_unit: 0.008
  max_speed: 10
  count_length: 8e-05
  travel_noise: 0.1
  turn_noise: 0.05
sensors:
- baseline: 0.0
  gain: 1.0
  stretch: 1.0
  x: 0.0095
  y: 0.023
  bearing: 90.0
- baseline: 0.0
  gain: 1.0
  stretch: 1.0
  x: 0.018
  y: 0.0175
  bearing: 45.0
- baseline: 0.0
  gain: 1.0
  stretch: 1.0
  x: 0.0245
  y: 0.0055
  bearing: 0.0
- baseline: 0.0
  gain: 1.0
  stretch: 1.0
  x: 0.0245
  y: -0.0055
  bearing: 0.0
- baseline: 0.0
  gain: 1.0
  stretch: 1.0
  x: 0.018
  y: -0.0175
  bearing: -45.0
- baseline: 0.0
  gain: 1.0
  stretch: 1.0
  x: 0.0095
  y: -0.023
  bearing: -90.0
- baseline: 0.0
  gain: 1.0
  stretch: 1.0
  x: -0.023
  y: -0.0095
  bearing: 180.0
- baseline: 0.0
  gain: 1.0
  stretch: 1.0
  x: -0.023
  y: 0.0095
  bearing: 180.0
proximity:
  ceiling: 1023
  noise: 0.1
  idle_noise: 7.0
  rays:
  - angle: 0.0
    curve:
    - - 0.012
      - 900.0
    - - 0.012
      - 750.0
    - - 0.02
      - 750.0
    - - 0.02
      - 650.0
    - - 0.032
      - 650.0
    - - 0.032
      - 160.0
    - - 0.044
      - 160.0
    - - 0.044
      - 40.0
    - - 0.058
      - 40.0
  - angle: 27.0
    curve:
    - - 0.0045
      - 1023.0
    - - 0.0045
      - 800.0
    - - 0.009
      - 800.0
    - - 0.009
      - 600.0
    - - 0.018
      - 600.0
    - - 0.018
      - 400.0
    - - 0.029
      - 400.0
    - - 0.029
      - 60.0
    - - 0.045
      - 60.0
  - angle: -27.0
    curve:
    - - 0.0045
      - 1023.0
    - - 0.0045
      - 800.0
    - - 0.009
      - 800.0
    - - 0.009
      - 600.0
    - - 0.018
      - 600.0
    - - 0.018
      - 400.0
    - - 0.029
      - 400.0
    - - 0.029
      - 60.0
    - - 0.045
      - 60.0
light:
  dark: 500.0
  bright: 50.0
  inverted: false
  noise: 0.05
