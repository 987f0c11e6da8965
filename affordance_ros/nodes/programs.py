"""The explorer's executable."""

from khepera_driver.nodes.spin import node_program

explorer_main = node_program("affordance_ros.nodes.explorer:ExplorerNode")
