description: alec4 without one of its parts.
trials: 100
steps: 180000
period: 10000
shuffles: 10000
settings: {controller: alec4}

conditions:
  alec4: {}
  no rules: {rules.success: none}
  no rules but hotter: {rules.success: none, learning.temperature: 2}
  the paper's rules: {rules.success: state, rules.limit: 100}
  no exploration bonus: {rules.exploration: 0}
  no suggestion bonus: {rules.bonus: 0}
  no drive reward: {learning.drive_reward: 0}
  no well-being: {goals.state_weight: 0, goals.transition_weight: 0, goals.prediction_weight: 0}
  short memory: {learning.memory: 32}
  no traces: {learning.trace_decay: 0}
  no action gap: {learning.action_gap: 0}
  no rate decay: {learning.rate_decay: 0}
  no weight decay: {learning.weight_decay: 0}
  no initial value: {learning.initial_value: 0}

sweep:
  world: [maze, "maze:1001"]

claims:
  - {says: It keeps more energy than with no rules, condition: alec4, above: no rules, over: all}
  - {says: It keeps more energy than with no rules but hotter, condition: alec4, above: no rules but hotter, over: all}
  - {says: It keeps more energy than with the paper's rules, condition: alec4, above: the paper's rules, over: all}
  - {says: It keeps more energy than with no exploration bonus, condition: alec4, above: no exploration bonus, over: all}
  - {says: It keeps more energy than with no suggestion bonus, condition: alec4, above: no suggestion bonus, over: all}
  - {says: It keeps more energy than with no drive reward, condition: alec4, above: no drive reward, over: all}
  - {says: It keeps more energy than with no well-being, condition: alec4, above: no well-being, over: all}
  - {says: It keeps more energy than with short memory, condition: alec4, above: short memory, over: all}
  - {says: It keeps more energy than with no traces, condition: alec4, above: no traces, over: all}
  - {says: It keeps more energy than with no action gap, condition: alec4, above: no action gap, over: all}
  - {says: It keeps more energy than with no rate decay, condition: alec4, above: no rate decay, over: all}
  - {says: It keeps more energy than with no weight decay, condition: alec4, above: no weight decay, over: all}
  - {says: It keeps more energy than with no initial value, condition: alec4, above: no initial value, over: all}
