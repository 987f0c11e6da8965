# A table-top arena for a Khepera II. docs/bringup.md has its plan and its parts.
# No two places look alike from within, so the localizer cannot take one for another.
name: table
robot_diameter: 0.07
arena: {x: [0, 0.8], y: [0, 0.6]}
start: [0.45, 0.15, 90]
boxes:
  - {x: [0.28, 0.30], y: [0, 0.36]}
  - {x: [0.60, 0.80], y: [0.28, 0.30]}
sources:
  - {x: [0, 0.05], y: [0, 0.05], lamp: {position: [0.02, 0.02], reach: 0.3}}
  - {x: [0.75, 0.8], y: [0.55, 0.6], lamp: {position: [0.78, 0.58], reach: 0.3}}
