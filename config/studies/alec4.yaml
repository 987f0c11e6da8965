description: alec4 beside the paper's learners, which end highest at a learning rate of 0.1.
trials: 100
steps: 960000
period: 10000

conditions:
  alec4: {controller: alec4}
  alec1: {controller: alec1}
  alec2: {controller: alec2}
  alec1 at 0.1: {controller: alec1, learning.rate: 0.1}
  alec2 at 0.1: {controller: alec2, learning.rate: 0.1}
  alec3 at 0.1: {controller: alec3, learning.rate: 0.1}
  eb2 at 0.1: {controller: eb2, learning.rate: 0.1}
  eb at 0.1: {controller: eb, learning.rate: 0.1}
  alec4 sensed: {controller: alec4, task: sensed}

claims:
  - {says: alec4 ends above 0.8, condition: alec4, above: 0.8}
  - {says: alec4 learns faster than ALEC II, condition: alec4, above: alec2 at 0.1, over: start}
  - {says: alec4 bumps less than ALEC I, condition: alec4, measure: collisions, below: alec1 at 0.1}
