format_version: 1
name: jets
status: finished
function: alec_ros.studies.affordance_trials:run
trials: 1
seed: 1001
numbered: false
versions:
  alec_ros: 0.2.0
  python: 3.11.7
  numpy: 2.4.6
  numba: 0.68.1
  torch: 2.13.0+cpu
questions:
  description: ''
  paper: false
  claims: []
failures: []
conditions:
- group: jsd
  point: {}
  settings:
    world: jets-training
    validation_world: jets-validation
    sensors: local
    explore: jsd
    epochs: 2
    sequences: 10
    new_sequences: 10
    forget: true
    random_share: 0.0
    sequence_steps: 5
    validation_sequences: 10
    goals: 1
    model.members: 2
    model.batch: 256
    model.rate: 0.001
    model.gradient_limit: 5.0
    model.averaging: 0.0
    planner.horizon: 10
    planner.candidates: 64
    planner.elites: 8
    planner.iterations: 3
    planner.spread: 0.7
    planner.least_spread: 0.1
    planner.correlation: 0.8
    planner.tolerance: 0.0
