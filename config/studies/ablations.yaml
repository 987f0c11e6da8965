description: EB II without one part of its reinforcement or its triggers, as in Table 4 of Gadanho (2003).
paper: true
trials: 100
steps: 3000000

conditions:
  eb2: {controller: eb2}
  eb2-no-state: {controller: eb2-no-state}
  eb2-no-transition: {controller: eb2-no-transition}
  eb2-no-prediction: {controller: eb2-no-prediction}
  eb2-no-energy: {controller: eb2-no-energy}
  eb2-no-welfare: {controller: eb2-no-welfare}
  eb2-no-activity: {controller: eb2-no-activity}
  eb2-no-state-triggers: {controller: eb2-no-state-triggers}
  eb2-no-prediction-triggers: {controller: eb2-no-prediction-triggers}
  eb2-no-energy-triggers: {controller: eb2-no-energy-triggers}
  eb2-no-activity-triggers: {controller: eb2-no-activity-triggers}

# The claims are the paper's. It has 0.00 for the first two; the bounds that stand for that are ours.
claims:
  - says: No energy prediction means no energy
    condition: eb2-no-energy-triggers
    below: 0.08
  - says: No activity prediction means standing still
    condition: eb2-no-activity-triggers
    measure: distance
    below: 0.1
  - says: No welfare term means more collisions
    condition: eb2-no-welfare
    measure: collisions
    above: eb2
