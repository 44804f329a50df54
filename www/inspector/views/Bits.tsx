import type { JSX } from "preact";
import { cellName, EXPONENT_BITS, flatIndex, isComplex } from "../../tensors/layout";
import { useAnswer } from "../../ui/useAnswer";
import { Facts } from "../Facts";
import { IndexSlider } from "./controls";
import type { ViewProps } from "./props";

interface Field {
  label: string;
  digits: string;
  meaning: string;
}

const unsigned = (digits: string): bigint => BigInt(`0b${digits}`);

function floatFields(digits: string, exponentBits: number, part = ""): Field[] {
  const [sign, exponent, mantissa] = [
    digits[0],
    digits.slice(1, 1 + exponentBits),
    digits.slice(1 + exponentBits),
  ];
  const stored = Number(unsigned(exponent));
  const bias = 2 ** (exponentBits - 1) - 1;
  const fraction = Number(unsigned(mantissa)) / 2 ** mantissa.length;
  const [scale, significand] = !exponent.includes("0")
    ? ["all ones: not finite", fraction ? "not zero: NaN" : "zero: infinity"]
    : stored === 0
      ? [`all zeros: × 2^${1 - bias}`, `${fraction}, with no leading 1`]
      : [`${stored} − ${bias}: × 2^${stored - bias}`, `1 + ${fraction}`];
  return [
    { label: `${part}sign`, digits: sign, meaning: sign === "1" ? "−" : "+" },
    { label: `${part}exponent`, digits: exponent, meaning: scale },
    { label: `${part}mantissa`, digits: mantissa, meaning: significand },
  ];
}

function fieldsOf(dtype: string, digits: string): Field[] {
  if (isComplex(dtype)) {
    const half = digits.length / 2;
    const exponentBits = EXPONENT_BITS[`float${half}`] as number;
    return [
      ...floatFields(digits.slice(half), exponentBits, "real "),
      ...floatFields(digits.slice(0, half), exponentBits, "imaginary "),
    ];
  }
  const exponentBits = EXPONENT_BITS[dtype];
  if (exponentBits) return floatFields(digits, exponentBits);
  if (!/^q?int/.test(dtype)) return [{ label: "value", digits, meaning: String(unsigned(digits)) }];
  const rest = digits.slice(1);
  return [
    { label: "sign", digits: digits[0], meaning: digits[0] === "1" ? `−${1n << BigInt(rest.length)}` : "0" },
    { label: "value", digits: rest, meaning: `+ ${unsigned(rest)}` },
  ];
}

export function BitsView(props: ViewProps): JSX.Element {
  const { subject, source, viewpoint } = props;
  const { tensor } = subject;
  const index = flatIndex(tensor.shape, viewpoint.position);
  const bits = useAnswer(
    async () => ({ dtype: tensor.dtype, ...(await source("bits", tensor, index)) }),
    [tensor.id, index],
  );
  return (
    <>
      <div class="controls">
        {tensor.shape.map((size, axis) => size > 1 && <IndexSlider key={axis} {...props} axis={axis} />)}
      </div>
      {bits && (
        <>
          <p class="reading">
            {cellName(subject.name, viewpoint.position)} = {bits.text}
          </p>
          <dl class="bit-fields">
            {fieldsOf(bits.dtype, bits.digits).map(({ label, digits, meaning }, field) => (
              <div key={label} class={`axis-${field % 3}`}>
                <dt class="axis-name">{label}</dt>
                <dd class="bits">
                  {[...digits].map((digit, place) => (
                    <span key={place} class={digit === "1" ? "set" : undefined}>
                      {digit}
                    </span>
                  ))}
                </dd>
                <dd class="muted">{meaning}</dd>
              </div>
            ))}
          </dl>
          {!isComplex(bits.dtype) && bits.dtype !== "bool" && (
            <Facts
              facts={[
                ["stored exactly as", bits.exact],
                [`next ${bits.dtype} below`, bits.below ?? "none"],
                [`next ${bits.dtype} above`, bits.above ?? "none"],
              ]}
            />
          )}
        </>
      )}
    </>
  );
}
