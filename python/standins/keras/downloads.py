"""Python has no network, so what Keras would download comes from the working folder or from the site.

data_sets.txt lists the files of Keras's other data sets with Keras's hashes, for this and `npm run data`.
A second hash is that of a gzip file's content, since some copies, such as Debian's, were compressed anew.
"""

import gzip
import hashlib
import os
import shutil
import zlib
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import urlretrieve

import bundles
import numpy as np
from bundles.catalog import BUNDLES
from keras.src.backend import config
from keras.src.datasets import mnist
from keras.src.utils import file_utils

_DATA_SETS_AT = "https://storage.googleapis.com/tensorflow/tf-keras-datasets/"
_MNIST = f"{_DATA_SETS_AT}mnist.npz"
_ROWS = [line.split() for line in Path(__file__).with_name("data_sets.txt").read_text().splitlines()]
_DATA_SET_OF = {_DATA_SETS_AT + file: name for name, file, *_ in _ROWS}
_CONTENT_HASHES = {row[2]: row[3] for row in _ROWS if len(row) > 3}
_HOW = "in the notebook, which puts it in Python's working folder"


def _name_in(origin: str) -> str:
    return unquote(urlsplit(origin).path).rpartition("/")[2]


def _retrieve(origin: str, target: str, progress: object) -> None:
    """Keras then checks the file's hash, as it does after a download."""
    opened = [name for name in (os.path.basename(target), _name_in(origin)) if os.path.isfile(name)]
    data_set = _DATA_SET_OF.get(origin)
    if urlsplit(origin).scheme in ("file", "data"):
        urlretrieve(origin, target)
    elif opened:
        if os.path.abspath(opened[0]) != os.path.abspath(target):
            shutil.copyfile(opened[0], target)
    elif origin == _MNIST:
        _write_mnist(target)
    elif data_set in BUNDLES:
        shutil.copyfile(bundles.folder(data_set) / f"{_name_in(origin)}.bin", target)
    elif data_set:
        files = " and ".join(each for each, name in _DATA_SET_OF.items() if name == data_set)
        raise FileNotFoundError(
            f"This site does not have the data set {data_set}, and Python here has no network. Whoever runs "
            f"the site can add it with `npm run data -- {data_set}`. Or download {files} yourself, and open "
            f"what you get {_HOW}."
        )
    else:
        raise FileNotFoundError(
            f"Python here has no network, so it cannot download {origin}. Download it yourself, and open it "
            f"as {_name_in(origin) or os.path.basename(target)} {_HOW}."
        )


def _write_mnist(target: str) -> None:
    """The arrays of Keras's archive, from the original IDX files."""
    folder, arrays = bundles.folder("mnist"), {}
    for part in "train", "test":
        arrays[f"x_{part}"] = np.fromfile(folder / f"x_{part}", np.uint8, offset=16).reshape(-1, 28, 28)
        arrays[f"y_{part}"] = np.fromfile(folder / f"y_{part}", np.uint8, offset=8)
    # Keras would take what an interruption left behind for the whole file.
    with open(f"{target}.part", "wb") as file:
        np.savez(file, allow_pickle=False, **arrays)
    os.replace(f"{target}.part", target)


def _get_mnist(fname: Any, origin: str, file_hash: str) -> Any:
    """An archive that is made here has the same arrays as Keras's, but other bytes."""
    if os.path.isfile(fname) and file_utils.validate_file(fname, file_hash):
        return fname
    target = os.path.join(config.keras_home(), "mnist.npz")
    if not os.path.exists(target):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        _write_mnist(target)
    return target


def _has_same_content(path: str, file_hash: str) -> bool:
    if file_hash not in _CONTENT_HASHES:
        return False
    try:
        with gzip.open(path) as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == _CONTENT_HASHES[file_hash]
    except (OSError, EOFError, zlib.error):
        return False


def install() -> None:
    has_hash = file_utils.validate_file
    file_utils.validate_file = lambda path, file_hash, **options: (
        has_hash(path, file_hash, **options) or _has_same_content(path, file_hash)
    )
    file_utils.urlretrieve = _retrieve
    # All that it would say is that a download begins.
    file_utils.io_utils = SimpleNamespace(print_msg=lambda *arguments, **keywords: None)
    mnist.get_file = _get_mnist
