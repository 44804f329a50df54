"""What tutorials ask or set before they begin: the version, logging, and whether there is a GPU."""

import logging
from typing import Any

from ._extent import check_extent
from ._records import record
from ._registry import define, export

VERSION = "2.21.0"

define("__version__", VERSION)
define("compat.v1.__version__", VERSION)
define("version.VERSION", VERSION)
define("newaxis", None)
for _level in ("DEBUG", "INFO", "WARN", "ERROR", "FATAL"):
    define(f"compat.v1.logging.{_level}", getattr(logging, _level))


@export("get_logger")
def get_logger() -> logging.Logger:
    """The logger that is named `tensorflow`."""
    return logging.getLogger("tensorflow")


@export("compat.v1.logging.set_verbosity")
def set_verbosity(v: int | str) -> None:
    """Sets the logger's level."""
    check_extent(v)
    get_logger().setLevel(v)


@export("test.is_gpu_available")
def is_gpu_available(cuda_only: bool = False, min_cuda_compute_capability: Any = None) -> bool:
    """False: Tensorpad computes on the CPU."""
    return False


@export("test.is_built_with_cuda")
def is_built_with_cuda() -> bool:
    """False: Tensorpad computes on the CPU."""
    return False


@export("test.gpu_device_name")
def gpu_device_name() -> str:
    """Empty: Tensorpad computes on the CPU."""
    return ""


@export("config.list_logical_devices")
def list_logical_devices(device_type: str | None = None) -> list[Any]:
    """The devices that `tf.device` can name."""
    cpu = record("LogicalDevice", {"name": "/device:CPU:0", "device_type": "CPU"})
    return [cpu] if device_type in (None, "CPU") else []
