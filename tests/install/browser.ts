// What needs the DOM's types. Compiled against the packed declarations, and never run.
import * as tf from "tensorpad";

declare const context: CanvasRenderingContext2D;

const x = tf.image.fromImageData(context.getImageData(0, 0, 2, 2));
context.putImageData(tf.image.toImageData(x), 0, 0);
export const image = new ImageData(new Uint8ClampedArray(tf.exp(x).data()), 2, 2);
export const file = new Blob([tf.io.encodeNpy(x), x.data()]);
tf.io.decodeNpy(await file.arrayBuffer());
