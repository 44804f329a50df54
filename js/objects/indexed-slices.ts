import { bind } from "../bind.js";
import type { Carrying } from "../dtyped.js";
import type { Tensor } from "../generated/classes.js";
import type { Index } from "../types.js";
import type { DType } from "../wire/dtypes.js";
import { TensorBase } from "./tensor.js";

const convertToTensor = bind("convertToTensor");

/** A gradient may come as some rows of a tensor. It reads as the whole tensor, whose other rows are zero. */
export abstract class IndexedSlicesBase extends TensorBase {
  override at<D extends DType = DType>(this: Carrying<D>, ...indices: Index[]): Tensor<D>;
  override at(...indices: Index[]): Tensor {
    const whole = convertToTensor([this]) as Tensor;
    try {
      return whole.at(...indices);
    } finally {
      whole.dispose();
    }
  }
}
