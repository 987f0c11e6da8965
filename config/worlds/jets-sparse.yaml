# For the four-jet vehicle: four times the floor of jets-training, on which terrain is rare.
arena: {x: [-3, 3], y: [0, 4]}
boxes:
  - {x: [-2.0, -1.6], y: [2.6, 2.95]}
  - {x: [0.3, 0.7], y: [0.9, 1.3]}
force_fields:
  - {x: [-1.9, -1.4], y: [0.7, 1.2], toward: right}
  - {x: [0.2, 0.7], y: [2.7, 3.2], toward: left}
fog:
  - {x: [2.2, 3], y: [0, 4]}
