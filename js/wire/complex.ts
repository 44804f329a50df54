/** One element of a complex tensor. */
export class Complex {
  /** @internal Consoles show it, and minifying would take it. */
  static name = "Complex";

  constructor(
    readonly real: number,
    readonly imag: number = 0,
  ) {}
}
