# Four times the floor of jets-training, on which obstacles and fields are rare.
arena: {x: [-3, 3], y: [0, 4]}
boxes:
  - {x: [-1.7, -1.3], y: [2.5, 2.85]}
  - {x: [0.4, 0.8], y: [0.9, 1.3]}
force_fields:
  - {x: [-2.0, -1.5], y: [0.8, 1.25], toward: right}
  - {x: [0.2, 0.7], y: [2.6, 3.05], toward: left}
fog:
  - {x: [2.2, 3], y: [1, 3]}
