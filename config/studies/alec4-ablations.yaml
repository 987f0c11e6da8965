description: alec4 without one of its parts.
trials: 50
steps: 180000
period: 10000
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

claims:
  - {says: The rules speed up learning, condition: alec4, above: no rules, over: start}
  - {says: A higher temperature does not replace them, condition: alec4, above: no rules but hotter, over: all}
  - {says: The paper's rules do not replace them, condition: alec4, above: the paper's rules, over: all}
