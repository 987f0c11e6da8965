trials: 2
steps: 2000
period: 1000
conditions: {eb2: {}, alec2: {}}
