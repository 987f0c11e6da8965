description: alec4 in ten generated mazes on which it was not tuned.
trials: 100
steps: 600000
period: 10000
shuffles: 10000

conditions:
  alec4: {controller: alec4}
  alec3 at 0.1: {controller: alec3, learning.rate: 0.1}
  handcrafted: {controller: handcrafted}

sweep:
  world: ["maze:1001", "maze:1002", "maze:1003", "maze:1004", "maze:1005",
          "maze:1006", "maze:1007", "maze:1008", "maze:1009", "maze:1010"]

claims:
  - {says: alec4 ends above the best of the paper's, condition: alec4, above: alec3 at 0.1}
