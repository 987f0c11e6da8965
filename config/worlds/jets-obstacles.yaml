# Four obstacles, on which the affordance maps of local and global sensors are compared.
arena: {x: [-1.5, 1.5], y: [0, 2]}
boxes:
  - {x: [-0.95, -0.55], y: [0.45, 0.7]}
  - {x: [-0.95, -0.55], y: [1.3, 1.55]}
  - {x: [0.55, 0.95], y: [0.45, 0.7]}
  - {x: [0.55, 0.95], y: [1.3, 1.55]}
