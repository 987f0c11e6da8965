description: >-
  This project's explorer, with half the interactions, against fresh random data and the paper's JSD.
  kept-random has its memory and its averaging, but no plans.
trials: 5
conditions:
  fresh-random: {explore: random}
  jsd: {explore: jsd}
  kept-random: &kept {explore: random, epochs: 40, forget: false, model.averaging: 0.99}
  kept-jsd: &own {<<: *kept, explore: jsd, planner.tolerance: 0.05, random_share: 0.5}
  sparse fresh-random: {explore: random, world: jets-sparse}
  sparse jsd: {explore: jsd, world: jets-sparse}
  sparse kept-random: {<<: *kept, world: jets-sparse}
  sparse kept-jsd: {<<: *own, world: jets-sparse}
claims:
  - {says: It ends lower on the full set, condition: kept-jsd, measure: validation_nll,
     below: [fresh-random, jsd, kept-random]}
  - {says: It ends lower on the restricted set, condition: kept-jsd, measure: restricted_nll,
     below: [fresh-random, jsd, kept-random]}
  - {says: Where terrain is rare it ends lower on the full set, condition: sparse kept-jsd,
     measure: validation_nll, below: [sparse fresh-random, sparse jsd, sparse kept-random]}
  - {says: Where terrain is rare it ends lower on the restricted set, condition: sparse kept-jsd,
     measure: restricted_nll, below: [sparse fresh-random, sparse jsd, sparse kept-random]}
