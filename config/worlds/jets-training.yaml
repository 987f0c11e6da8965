# For the four-jet vehicle. The kinds of terrain are those of Scholz et al. (2024); the layout is ours.
arena: {x: [-1.5, 1.5], y: [0, 2]}
boxes:
  - {x: [-1.05, -0.55], y: [1.2, 1.55]}
  - {x: [-0.2, 0.2], y: [0.4, 0.8]}
force_fields:
  - {x: [-1.2, -0.6], y: [0.25, 0.8], toward: right}
  - {x: [-0.25, 0.35], y: [1.2, 1.75], toward: left}
fog:
  - {x: [0.8, 1.5], y: [0, 2]}
