"""The executables of ALEC's nodes."""

from khepera_driver.nodes.spin import node_program

goal_system_main = node_program("alec_ros.nodes.goal_system:GoalSystemNode")
behavior_selector_main = node_program("alec_ros.nodes.behavior_selector:BehaviorSelectorNode")
trial_main = node_program("alec_ros.nodes.trial:TrialNode")
monitor_main = node_program("alec_ros.nodes.monitor:MonitorNode")
recorder_main = node_program("alec_ros.nodes.recorder:RecorderNode")
replay_main = node_program("alec_ros.nodes.replay:ReplayNode")
