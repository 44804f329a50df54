"""Makes loading and saving all or nothing, and says what to use in place of SavedModel and TensorBoard."""

import functools
import os
import zipfile
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

import keras
from keras.src import backend
from keras.src.legacy.saving import legacy_h5_format
from keras.src.saving import saving_api, saving_lib
from tensorflow._errors import NotInTensorpadError

_ELSEWHERE = "To use it, save the program as .py or .ipynb and run that with TensorFlow itself."
_SAVE_INSTEAD = (
    'Here, `model.save("model.keras")` keeps a model, and TensorFlow can load that file and export it.'
)


def _all_or_nothing(load: Callable[..., None], model_at: int) -> Callable[..., None]:
    """Keras assigns each weight as it reads it, and reports what did not fit only at the end."""

    @functools.wraps(load)
    def load_or_undo(*arguments: Any, **keywords: Any) -> None:
        assign, earlier = backend.Variable._direct_assign, []

        def assign_and_note(variable: Any, value: Any) -> None:
            earlier.append((variable, variable.value.read_value()))
            assign(variable, value)

        backend.Variable._direct_assign = assign_and_note
        try:
            load(*arguments, **keywords)
        except BaseException:
            for variable, value in reversed(earlier):
                assign(variable, value)
            # This layer keeps copies of its weights.
            for layer in arguments[model_at]._flatten_layers() if earlier else []:
                if isinstance(layer, keras.layers.Normalization):
                    layer.finalize_state()
            raise
        finally:
            backend.Variable._direct_assign = assign

    return load_or_undo


def _keeping_the_earlier_file(save: Callable[..., None]) -> Callable[..., None]:
    """Keras empties a file before it writes, so an error or Stop would cost the last good checkpoint."""

    @functools.wraps(save)
    def save_or_undo(model: Any, filepath: Any, *arguments: Any, **keywords: Any) -> None:
        is_there = isinstance(filepath, str | os.PathLike) and os.path.isfile(filepath)
        earlier = Path(filepath).read_bytes() if is_there else None
        try:
            save(model, filepath, *arguments, **keywords)
        except BaseException:
            if earlier is not None:
                Path(filepath).write_bytes(earlier)
            raise

    return save_or_undo


def _is_archive(path: Any) -> bool:
    """Keras would report a damaged archive as a file that was not found."""
    if os.path.isfile(path) and not zipfile.is_zipfile(path):
        raise ValueError(f"{path} is damaged or cut short: it is not a whole `.keras` zip file.")
    return os.path.isfile(path)


def _naming_damage(load: Callable[..., Any], path_at: int) -> Callable[..., Any]:
    @functools.wraps(load)
    def load_or_explain(*arguments: Any, **keywords: Any) -> Any:
        try:
            return load(*arguments, **keywords)
        except zipfile.BadZipFile as error:
            error.args = (f"{arguments[path_at]} is damaged or cut short: {error}",)
            raise

    return load_or_explain


def _refuse(owner: Any, method: str, name: str, instead: str) -> None:
    @functools.wraps(getattr(owner, method))
    def refuse(*arguments: Any, **keywords: Any) -> NoReturn:
        raise NotInTensorpadError(f"`{name}` is not in Tensorpad. {instead}")

    setattr(owner, method, refuse)


def install() -> None:
    load_weights = _naming_damage(saving_lib.load_weights_only, path_at=1)
    saving_lib.load_weights_only = _all_or_nothing(load_weights, model_at=0)
    saving_lib.load_model = _naming_damage(saving_lib.load_model, path_at=0)
    for name in "load_weights_from_hdf5_group", "load_weights_from_hdf5_group_by_name":
        setattr(legacy_h5_format, name, _all_or_nothing(getattr(legacy_h5_format, name), model_at=1))
    saving_lib.save_model = _keeping_the_earlier_file(saving_lib.save_model)
    legacy_h5_format.save_model_to_hdf5 = _keeping_the_earlier_file(legacy_h5_format.save_model_to_hdf5)
    saving_api.zipfile = SimpleNamespace(is_zipfile=_is_archive)

    _refuse(keras.Model, "export", "model.export", _SAVE_INSTEAD)
    _refuse(keras.export.ExportArchive, "__new__", "keras.export.ExportArchive", _SAVE_INSTEAD)
    _refuse(
        keras.layers.TFSMLayer, "__init__", "TFSMLayer", "Save the model as a `.keras` file, and load that."
    )
    watching = "Here, `fit` draws the loss as it goes, and `CSVLogger` or `history.history` keeps it."
    _refuse(
        keras.callbacks.TensorBoard, "__init__", "keras.callbacks.TensorBoard", f"{watching} {_ELSEWHERE}"
    )
    for name in "DataParallel", "ModelParallel":
        one_cpu = "Here, everything runs on one CPU, so leave the distribution out."
        _refuse(getattr(keras.distribution, name), "__init__", f"keras.distribution.{name}", one_cpu)
