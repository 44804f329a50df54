"""`tf.train.CheckpointManager`."""

import os
import time
from typing import Any

from .._missing import missing_argument
from .._naming import printed_in
from .._registry import export
from . import files
from .checkpoint import Checkpoint


@export("train.CheckpointManager")
@printed_in("checkpoint.checkpoint_management")
class CheckpointManager:
    """Numbers the checkpoints of a folder, and deletes the older ones."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        directory: Any,
        max_to_keep: int | None,
        keep_checkpoint_every_n_hours: float | None = None,
        checkpoint_name: str = "ckpt",
        step_counter: Any = None,
        checkpoint_interval: int | None = None,
        init_fn: Any = None,
        last_checkpoint_step: int | None = None,
    ) -> None:
        if max_to_keep is not None and max_to_keep <= 0:
            raise ValueError(f"Expected a positive integer or `None` for `max_to_keep`, got {max_to_keep}.")
        if checkpoint_interval is not None and step_counter is None:
            raise ValueError("`step_counter` should be passed if `checkpoint_interval` is not None.")
        self.checkpoint, self.directory = checkpoint, os.fspath(directory)
        self.checkpoint_interval, self._step_counter = checkpoint_interval, step_counter
        self._last_step, self._init_fn = last_checkpoint_step, init_fn
        self._most, self._hours = max_to_keep, keep_checkpoint_every_n_hours
        self._stem = os.path.join(self.directory, checkpoint_name)

        now = time.time()
        state = files.get_checkpoint_state(self.directory) or files.CheckpointState(
            last_preserved_timestamp=now - 1
        )
        self.latest_checkpoint = state.model_checkpoint_path or None
        self._preserved_at = min(state.last_preserved_timestamp, now)
        saved = zip(state.all_model_checkpoint_paths, state.all_model_checkpoint_timestamps, strict=False)
        # When each checkpoint that may be deleted was saved.
        self._times = {prefix: min(at, now) for prefix, at in saved if min(at, now) > self._preserved_at}

    @property
    def checkpoints(self) -> list[str]:
        """The prefixes of those that are kept, from the oldest."""
        return list(self._times)

    def _is_due(self, checks_interval: bool) -> bool:
        if self.checkpoint_interval is None:
            return True
        step, last = int(self._step_counter), self._last_step
        if last is not None and (
            step == last or (checks_interval and step < last + self.checkpoint_interval)
        ):
            return False
        self._last_step = step
        return True

    def save(
        self, checkpoint_number: Any = None, check_interval: bool = True, options: Any = None
    ) -> str | None:
        """Writes the next checkpoint, and gives its prefix. None while the interval has not passed."""
        if options is not None:
            raise missing_argument("options", "CheckpointManager.save")
        if not self._is_due(check_interval):
            return None
        prefix = self.latest_checkpoint = self.checkpoint._write_next(self._stem, checkpoint_number)
        self._times.pop(prefix, None)
        self._times[prefix] = time.time()
        while self._most and len(self._times) > self._most:
            self._retire(self.checkpoints[0])
        state = files.CheckpointState(
            prefix, self.checkpoints, list(self._times.values()), self._preserved_at
        )
        state.write(self.directory)
        return prefix

    def _retire(self, prefix: str) -> None:
        saved_at = self._times.pop(prefix)
        if self._hours and saved_at - self._hours * 3600 >= self._preserved_at:
            self._preserved_at = saved_at
            return
        for name in files.files_of(prefix):
            os.remove(name)

    def restore_or_initialize(self) -> str | None:
        """Restores the latest checkpoint and gives its prefix, or else calls `init_fn`."""
        if self.latest_checkpoint is not None:
            self.checkpoint.restore(self.latest_checkpoint)
            self._last_step = None if self._step_counter is None else int(self._step_counter)
        elif self._init_fn is not None:
            self._init_fn()
        return self.latest_checkpoint

    def sync(self) -> None:
        """Has no effect, since nothing is written in the background."""
