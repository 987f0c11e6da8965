# Use it with params_file:=FILE or --params-file FILE. Sections that start with /** fit any namespace.
/**:
  ros__parameters:
    world: arena
    steps: 57600

/**/goal_system:
  ros__parameters:
    goals:
      welfare_weight: 0.8

/**/behavior_selector:
  ros__parameters:
    learning:
      temperature: 0.15
