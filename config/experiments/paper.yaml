description: >-
  Both experiments of Scholz et al. (2024): local against global sensors, and exploring by three
  measures of uncertainty against random data. Fresh random data is this project's control.
paper: true
trials: 5
conditions:
  global: {explore: never, sensors: global}
  random: {explore: never}
  fresh-random: {explore: random}
  au: {explore: au}
  sd: {explore: sd}
  jsd: {explore: jsd}
claims:
  - {says: Local sensors generalize better, condition: random, measure: validation_nll, below: [global]}
  - {says: AU is drawn to fog, condition: au, measure: fog_share, over: all, above: [random, sd, jsd]}
  - {says: AU learns worst, condition: au, measure: restricted_nll, above: [random, sd, jsd]}
  - {says: JSD avoids fog most, condition: jsd, measure: fog_share, over: all, below: [random, au, sd]}
  - {says: JSD learns fastest, condition: jsd, measure: restricted_nll, over: all, below: [random, fresh-random, au, sd]}
  - {says: JSD learns best, condition: jsd, measure: restricted_nll, below: [random, fresh-random, au, sd]}
