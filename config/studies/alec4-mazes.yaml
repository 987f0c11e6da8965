description: alec4 in ten generated mazes on which it was not tuned.
trials: 16
steps: 480000
period: 10000

conditions:
  alec4: {controller: alec4}
  alec1 at 0.1: {controller: alec1, learning.rate: 0.1}
  alec2 at 0.1: {controller: alec2, learning.rate: 0.1}
  handcrafted: {controller: handcrafted}

sweep:
  world: ["maze:1001", "maze:1002", "maze:1003", "maze:1004", "maze:1005",
          "maze:1006", "maze:1007", "maze:1008", "maze:1009", "maze:1010"]

claims:
  - {says: alec4 ends above ALEC I, condition: alec4, above: alec1 at 0.1}
  - {says: alec4 ends above ALEC II, condition: alec4, above: alec2 at 0.1}
