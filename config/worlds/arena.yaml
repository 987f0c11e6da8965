# An open square with an energy source in two opposite corners.
name: arena
robot_diameter: 0.055
arena: {x: [0, 1], y: [0, 1]}
sources:
  - {x: [0.97, 1], y: [0.955, 1], lamp: {position: [0.992, 0.992]}}
  - {x: [0, 0.03], y: [0, 0.045], lamp: {position: [0.008, 0.008]}}
