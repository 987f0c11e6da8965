trials: 1
settings: {epochs: 2, sequences: 10, sequence_steps: 5, validation_sequences: 10, goals: 1, model.members: 2}
conditions: {jsd: {}}
