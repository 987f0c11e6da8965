description: EB II and ALEC II over the temperature of the choice, which the paper does not give.
trials: 50
steps: 3000000

conditions:
  eb2: {controller: eb2}
  alec2: {controller: alec2}

sweep:
  learning.temperature: [0.1, 0.15, 0.25, 0.4]

claims:
  - {says: ALEC II learns faster than EB II, condition: alec2, above: eb2, over: start}
  - {says: ALEC II ends above EB II, condition: alec2, above: eb2}
