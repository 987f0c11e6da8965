"""The plan and the affordance map as messages for rviz2."""

import numpy as np
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Path
from sensor_msgs.msg import PointCloud2, PointField

from affordance_ros.maps import AffordanceMap
from khepera_driver.nodes.messages import header, pose_message
from khepera_driver.odometry import Pose

POINT = np.dtype([("x", "<f4"), ("y", "<f4"), ("z", "<f4"), ("rgb", "<u4")])
UNDER_THE_FLOOR = -0.001


def path_message(stamp: int, poses: np.ndarray) -> Path:
    """From rows of x, y and heading."""
    on_map = header(stamp, "map")
    steps = [PoseStamped(header=on_map, pose=pose_message(Pose(*row))) for row in poses.tolist()]
    return Path(header=on_map, poses=steps)


def cloud_message(stamp: int, drawn: AffordanceMap) -> PointCloud2:
    """A colored point for each cell, since an occupancy grid has no colors."""
    rows, columns = np.isfinite(drawn.colors[..., 0]).nonzero()
    points = np.zeros(len(rows), POINT)
    points["x"] = drawn.extent[0] + (columns + 0.5) * drawn.size
    points["y"] = drawn.extent[2] + (rows + 0.5) * drawn.size
    points["z"] = UNDER_THE_FLOOR
    points["rgb"] = (255 * drawn.colors[rows, columns]).astype(int) @ (1 << 16, 1 << 8, 1)
    fields = [
        PointField(name=name, offset=4 * place, datatype=PointField.FLOAT32, count=1)
        for place, name in enumerate(POINT.names or ())
    ]
    return PointCloud2(
        header=header(stamp, "map"),
        height=1,
        width=len(points),
        fields=fields,
        point_step=POINT.itemsize,
        row_step=points.nbytes,
        data=points.tobytes(),
        is_dense=True,
    )
