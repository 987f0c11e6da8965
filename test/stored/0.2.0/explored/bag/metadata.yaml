{
  "rosbag2_bagfile_information": {
    "version": 8,
    "storage_identifier": "mcap",
    "starting_time": {
      "nanoseconds_since_epoch": 62500000
    },
    "duration": {
      "nanoseconds": 7187500000
    },
    "message_count": 1067,
    "custom_data": {
      "trial": "partial"
    },
    "topics_with_message_count": [
      {
        "topic_metadata": {
          "name": "/truth",
          "type": "sensor_msgs/msg/JointState",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 200, \"reliability\": 1, \"durability\": 2, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e",
          "serialization_format": "cdr"
        },
        "message_count": 116
      },
      {
        "topic_metadata": {
          "name": "/run_description",
          "type": "std_msgs/msg/String",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 1, \"reliability\": 1, \"durability\": 1, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18",
          "serialization_format": "cdr"
        },
        "message_count": 1
      },
      {
        "topic_metadata": {
          "name": "/map",
          "type": "nav_msgs/msg/OccupancyGrid",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 1, \"reliability\": 1, \"durability\": 1, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_8d348150c12913a31ee0ec170fbf25089e4745d17035792a1ba94d6f0bc0cfc7",
          "serialization_format": "cdr"
        },
        "message_count": 1
      },
      {
        "topic_metadata": {
          "name": "/frame",
          "type": "sensor_msgs/msg/JointState",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 200, \"reliability\": 1, \"durability\": 2, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e",
          "serialization_format": "cdr"
        },
        "message_count": 116
      },
      {
        "topic_metadata": {
          "name": "/robot_description",
          "type": "std_msgs/msg/String",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 1, \"reliability\": 1, \"durability\": 1, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18",
          "serialization_format": "cdr"
        },
        "message_count": 1
      },
      {
        "topic_metadata": {
          "name": "/pose",
          "type": "geometry_msgs/msg/PoseStamped",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 200, \"reliability\": 1, \"durability\": 2, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_10f3786d7d40fd2b54367835614bff85d4ad3b5dab62bf8bca0cc232d73b4cd8",
          "serialization_format": "cdr"
        },
        "message_count": 116
      },
      {
        "topic_metadata": {
          "name": "/motion",
          "type": "sensor_msgs/msg/JointState",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 200, \"reliability\": 1, \"durability\": 2, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e",
          "serialization_format": "cdr"
        },
        "message_count": 116
      },
      {
        "topic_metadata": {
          "name": "/explorer/cmd_vel",
          "type": "geometry_msgs/msg/TwistStamped",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 200, \"reliability\": 1, \"durability\": 1, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_5f0fcd4f81d5d06ad9b4c4c63e3ea51b82d6ae4d0558f1d475229b1121db6f64",
          "serialization_format": "cdr"
        },
        "message_count": 116
      },
      {
        "topic_metadata": {
          "name": "/curiosity",
          "type": "sensor_msgs/msg/JointState",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 200, \"reliability\": 1, \"durability\": 1, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e",
          "serialization_format": "cdr"
        },
        "message_count": 116
      },
      {
        "topic_metadata": {
          "name": "/homeostasis",
          "type": "sensor_msgs/msg/JointState",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 200, \"reliability\": 1, \"durability\": 2, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e",
          "serialization_format": "cdr"
        },
        "message_count": 116
      },
      {
        "topic_metadata": {
          "name": "/lamps",
          "type": "sensor_msgs/msg/JointState",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 200, \"reliability\": 1, \"durability\": 2, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e",
          "serialization_format": "cdr"
        },
        "message_count": 116
      },
      {
        "topic_metadata": {
          "name": "/decision",
          "type": "sensor_msgs/msg/JointState",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 200, \"reliability\": 1, \"durability\": 1, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e",
          "serialization_format": "cdr"
        },
        "message_count": 1
      },
      {
        "topic_metadata": {
          "name": "/cmd_vel_agent",
          "type": "geometry_msgs/msg/TwistStamped",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 200, \"reliability\": 1, \"durability\": 2, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_5f0fcd4f81d5d06ad9b4c4c63e3ea51b82d6ae4d0558f1d475229b1121db6f64",
          "serialization_format": "cdr"
        },
        "message_count": 116
      },
      {
        "topic_metadata": {
          "name": "/plan",
          "type": "nav_msgs/msg/Path",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 1, \"reliability\": 1, \"durability\": 1, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_1957a5bb3cee5da65c4e52e52b65a93df227efce4c20f8458b36e73066ca334b",
          "serialization_format": "cdr"
        },
        "message_count": 15
      },
      {
        "topic_metadata": {
          "name": "/rules",
          "type": "sensor_msgs/msg/JointState",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 1, \"reliability\": 1, \"durability\": 1, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e",
          "serialization_format": "cdr"
        },
        "message_count": 1
      },
      {
        "topic_metadata": {
          "name": "/diagnostics",
          "type": "diagnostic_msgs/msg/DiagnosticArray",
          "offered_qos_profiles": "[{\"history\": 1, \"depth\": 10, \"reliability\": 1, \"durability\": 2, \"liveliness\": 0, \"deadline\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"lifespan\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"liveliness_lease_duration\": {\"sec\": 9223372036, \"nsec\": 854775807}, \"avoid_ros_namespace_conventions\": false}]",
          "type_description_hash": "RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e",
          "serialization_format": "cdr"
        },
        "message_count": 3
      }
    ],
    "compression_format": "",
    "compression_mode": "",
    "relative_file_paths": [
      "bag_0.mcap"
    ],
    "files": [
      {
        "path": "bag_0.mcap",
        "starting_time": {
          "nanoseconds_since_epoch": 62500000
        },
        "duration": {
          "nanoseconds": 7187500000
        },
        "message_count": 1067
      }
    ],
    "ros_distro": ""
  }
}