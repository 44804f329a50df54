"""`tf.data.Options`. They tune threads and distribution, and a pipeline here runs in order on one thread."""

import enum
from types import SimpleNamespace

from .._naming import printed_in
from .._registry import define, export

AutoShardPolicy = enum.IntEnum("AutoShardPolicy", {"OFF": -1, "AUTO": 0, "FILE": 1, "DATA": 2, "HINT": 3})
ExternalStatePolicy = enum.Enum("ExternalStatePolicy", {"WARN": 0, "IGNORE": 1, "FAIL": 2})

define("data.experimental.AutoShardPolicy", AutoShardPolicy)
define("data.experimental.ExternalStatePolicy", ExternalStatePolicy)


@export("data.Options")
@printed_in("data.ops.options")
class Options:
    """Settings that change no element."""

    def __init__(self) -> None:
        self.deterministic = self.experimental_deterministic = self.experimental_external_state_policy = None
        self.autotune = SimpleNamespace(enabled=None)
        self.experimental_distribute = SimpleNamespace(auto_shard_policy=AutoShardPolicy.AUTO)
        self.experimental_optimization = SimpleNamespace(apply_default_optimizations=None)
        self.threading = SimpleNamespace(max_intra_op_parallelism=None, private_threadpool_size=None)
