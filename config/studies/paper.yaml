description: The experiment of Gadanho (2003), with its nine controllers.
paper: true
trials: 100
steps: 3000000

conditions:
  random: {controller: random}
  no-learning: {controller: no-learning}
  rules-only: {controller: rules-only}
  lec: {controller: lec}
  eb: {controller: eb}
  eb2: {controller: eb2}
  alec1: {controller: alec1}
  alec2: {controller: alec2}
  alec3: {controller: alec3}

# The claims are the paper's. The measure, the steps and the bound that test each are ours.
claims:
  - {says: ALEC I learns faster than EB II, condition: alec1, above: eb2, over: start}
  - {says: ALEC II learns faster than EB II, condition: alec2, above: eb2, over: start}
  - {says: ALEC II ends above EB II, condition: alec2, above: eb2}
  # Below 0.2, the paper calls energy dangerous. Its LEC ends at 0.09.
  - {says: LEC fails, condition: lec, below: 0.2}
  - {says: LEC ends below ALEC II, condition: lec, below: alec2}

# The pairs that the paper compares.
comparisons:
  - [eb2, eb]
  - [alec1, eb2]
  - [alec2, eb2]
  - [alec2, alec1]
  - [alec2, alec3]
  - [alec2, lec]
