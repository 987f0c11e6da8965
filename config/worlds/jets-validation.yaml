# The terrains of jets-training, in other places.
arena: {x: [-1.5, 1.5], y: [0, 2]}
boxes:
  - {x: [0.55, 1.0], y: [0.35, 0.85]}
  - {x: [-0.25, 0.25], y: [1.25, 1.55]}
force_fields:
  - {x: [0.6, 1.2], y: [1.2, 1.75], toward: right}
  - {x: [-0.3, 0.3], y: [0.25, 0.8], toward: left}
fog:
  - {x: [-1.5, -0.8], y: [0, 2]}
