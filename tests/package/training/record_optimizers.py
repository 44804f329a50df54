"""Records where Keras's optimizers take two variables. Run it under TensorFlow 2.21 with Keras 3.16."""

import json
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf

SETTINGS = [
    ("SGD", {}),
    ("SGD", {"learning_rate": 0.1, "momentum": 0.9}),
    ("SGD", {"learning_rate": 0.1, "momentum": 0.8, "nesterov": True, "weight_decay": 0.1}),
    ("SGD", {"learning_rate": 0.1, "weight_decay": 0.3}),
    ("SGD", {"learning_rate": 0.1, "clipnorm": 1.5}),
    ("SGD", {"learning_rate": 0.1, "clipvalue": 0.4}),
    ("Adam", {}),
    ("Adam", {"learning_rate": 0.1, "beta_1": 0.7, "beta_2": 0.6, "epsilon": 0.01, "amsgrad": True}),
    ("Adam", {"learning_rate": 0.1, "clipnorm": 1.5, "weight_decay": 0.2}),
    ("Adam", {"learning_rate": 0.1, "clipvalue": 0.4}),
    ("Adam", {"learning_rate": 0.1, "global_clipnorm": 2.0}),
    ("AdamW", {}),
    ("AdamW", {"learning_rate": 0.1, "weight_decay": 0.3, "amsgrad": True}),
    ("RMSprop", {}),
    ("RMSprop", {"learning_rate": 0.05, "rho": 0.7, "momentum": 0.5, "epsilon": 0.01}),
    ("RMSprop", {"learning_rate": 0.05, "centered": True, "global_clipnorm": 2.0}),
    ("RMSprop", {"learning_rate": 0.05, "centered": True, "momentum": 0.9, "weight_decay": 0.1}),
]


def train(name, options, dtype):
    """The table's gradient is sparse, with a row that comes twice. The rate is halved on the way."""
    optimizer = getattr(keras.optimizers, name)(**options)
    table = tf.Variable([[0.5, -1.0], [2.0, 0.25], [-0.75, 1.5]], dtype=dtype)
    w = tf.Variable([1.0, -2.0, 0.5, 3.0, -0.25], dtype=dtype)
    for step in range(8):
        if step == 4:
            optimizer.learning_rate = float(optimizer.learning_rate.numpy()) / 2
        with tf.GradientTape() as tape:
            rows = tf.gather(table, [step % 3, 1, 1]) - [[1.0], [0.0], [-2.0]]
            loss = tf.reduce_sum(tf.square(rows)) + tf.reduce_sum(tf.square(w * w - 2.0)) / 16.0
        optimizer.apply_gradients(zip(tape.gradient(loss, [table, w]), [table, w], strict=True))
    return np.concatenate([table.numpy().ravel(), w.numpy()]).tolist()


runs = [
    json.dumps({"name": name, "options": options, "dtype": dtype, "values": train(name, options, dtype)})
    for name, options in SETTINGS
    for dtype in ("float32", "float64")
]
Path(__file__).with_name("optimizers.jsonl").write_text("\n".join(runs) + "\n")
