// A lesson for the notebook: from one variable to a network that reads digits.
import type { StoredDocument } from "../document/format";

type Cell = NonNullable<StoredDocument["cells"]>[number];

const text = (source: string): Cell => ({ kind: "markdown", source });
const code = (source: string, ...tags: string[]): Cell => ({
  source,
  ...(tags.length > 0 && { metadata: { tags } }),
});

export const DIGITS = {
  title: "From a variable to a digit classifier",
  lesson: "digits",
  cells: [
    text(`# One variable learns
Run each cell with Shift+Enter, or choose **Run all**.

Learning is changing a variable until a *loss* is small. Here \`w\` must find the rule behind four pairs of numbers.`),
    code(`import tensorflow as tf

x = tf.constant([1.0, 2.0, 3.0, 4.0])
y = tf.constant([3.0, 6.0, 9.0, 12.0])
w = tf.Variable(0.0)

for step in range(8):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean((w * x - y) ** 2)
    w.assign_sub(0.05 * tape.gradient(loss, w))
    print(f"loss {loss:8.4f}   w {w.numpy():.4f}")`),
    text(`The tape gives the slope of the loss, and each step goes a little way downhill. A network learns in the same way, with more variables.

# The digits
MNIST is 70,000 handwritten digits, collected by Yann LeCun, Corinna Cortes and Christopher Burges. Each is a 28 × 28 tensor of bytes, which the inspector's Image tab shows as a picture. The first run downloads them and Keras.`),
    code(`import keras
import numpy as np

np.set_printoptions(threshold=100)
(x_train, y_train), (x_test, y_test) = keras.datasets.mnist.load_data()
print(x_train.shape, "and the first label is", y_train[0])
x_train[0]`),
    text(`# A model is a stack of variables
A \`Dense\` layer computes \`x @ kernel + bias\`, and its kernel and bias are variables like \`w\`. The last layer gives ten scores, one for each digit. In the inspector, follow the shape from layer to layer, and open a kernel: it starts as random numbers.`),
    code(`keras.utils.set_random_seed(1)
model = keras.Sequential([
    keras.Input((28, 28)),
    keras.layers.Rescaling(1 / 255),
    keras.layers.Flatten(),
    keras.layers.Dense(16, activation="relu", name="hidden"),
    keras.layers.Dense(10, activation="softmax", name="scores"),
])
model`),
    text(`# Watch it learn
\`fit\` runs the loop of the first cell on 128 pictures at a time. An *epoch* is one pass over all of them. The validation curves come from pictures that it never learns from.`),
    code(`model.compile(optimizer="adam", loss="sparse_categorical_crossentropy", metrics=["accuracy"])
history = model.fit(x_train, y_train, batch_size=128, epochs=3, validation_split=0.1)`),
    text(`# What it learned
Each unit of the hidden layer has one weight for each pixel, so its weights make a picture of what it looks for. Open the Heatmap, and try other units.`),
    code(`unit = 0
tf.reshape(model.get_layer("hidden").kernel[:, unit], [28, 28])`),
    text(`# Ask it
A model always takes a *batch*. One picture alone lacks that axis, so this cell fails on purpose.`),
    code("model(x_test[0])", "raises-exception"),
    code(`scores = model(x_test[:1])[0]
print("It reads", tf.argmax(scores).numpy(), "and the label is", y_test[0])
x_test[0]`),
    text(`# Your turn
Get more than 96% of the test digits right. Give the hidden layer more units, or train for more epochs, and run the cells again from the model on. \`model.save("digits.keras")\` then keeps it in a file that TensorFlow loads.`),
    code(
      `loss, accuracy = model.evaluate(x_test, y_test, batch_size=500, verbose=0)
print(f"{accuracy:.1%} of the test digits are right.")
accuracy > 0.96`,
      "check",
    ),
  ],
};
