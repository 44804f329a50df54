import type { JSX } from "preact";
import { shortNumber } from "../../common/words";
import { cellName, type ImageLayout, imageLayout, isInteger } from "../../tensors/layout";
import type { Summary } from "../../tensors/source";
import { useAnswer } from "../../ui/useAnswer";
import { IndexSlider } from "./controls";
import { Pixels, thinned } from "./paint";
import type { ViewProps } from "./props";

const MOST_PIXELS = 640;
const CHANNEL_NAMES: Record<number, string> = {
  1: "grey",
  3: "red, green, blue",
  4: "red, green, blue, opacity",
};

/** The values that stand for black and for full brightness. */
function brightnessRange(dtype: string, { min, max }: Summary): [number, number] {
  if (dtype === "uint8") return [0, 255];
  if (min >= 0 && max <= 1) return [0, 1];
  if (min >= 0 && max <= 255 && max >= 128 && isInteger(dtype)) return [0, 255];
  return [min, max];
}

export function Picture(props: ViewProps): JSX.Element {
  const { subject, source, viewpoint, onViewpoint } = props;
  const { tensor } = subject;
  const { frames, height, width, channels } = imageLayout(tensor.shape) as ImageLayout;
  const rowAxis = frames === null ? 0 : 1;
  const frame = frames === null ? 0 : viewpoint.position[0];

  const summary = useAnswer(() => source("summary", tensor), [tensor.id]);
  const image = useAnswer(async () => {
    if (!summary) return undefined;
    const step = Math.ceil(Math.max(height, width) / MOST_PIXELS);
    const rows = thinned(height, width * channels, Math.ceil(height / step));
    const columns = thinned(width, channels, Math.ceil(width / step));
    const runs = [rows, columns, { count: channels, stride: 1 }];
    const values = await source("sample", tensor, frame * height * width * channels, runs);
    const [black, bright] = brightnessRange(tensor.dtype, summary);
    const pixels = new ImageData(columns.count, rows.count);
    for (let index = 0; index < pixels.data.length; index++) {
      const channel = index % 4;
      const value = values[(index >> 2) * channels + (channels === 1 ? 0 : channel)];
      pixels.data[index] =
        channel === 3 && channels < 4 ? 255 : (255 * (value - black)) / (bright - black || 1);
    }
    return { pixels, rows, columns, black, bright };
  }, [summary, frame]);

  const pixel = viewpoint.position.slice(0, rowAxis + 2);
  const reading = useAnswer(async () => {
    const start = ((frame * height + pixel[rowAxis]) * width + pixel[rowAxis + 1]) * channels;
    const texts = await source("texts", tensor, start, channels);
    return `${cellName(subject.name, pixel)} = ${texts.join(", ")} (${CHANNEL_NAMES[channels]})`;
  }, [tensor.id, String(pixel)]);

  return (
    <>
      {frames !== null && frames > 1 && (
        <div class="controls">
          <IndexSlider {...props} axis={0} label="Frame" />
        </div>
      )}
      {image && (
        <>
          <Pixels
            pixels={image.pixels}
            label={`${frames === null ? "" : `Frame ${frame} of `}${subject.name} as an image`}
            onPoint={(row, column) => {
              const position = viewpoint.position
                .with(rowAxis, row * image.rows.step)
                .with(rowAxis + 1, column * image.columns.step);
              onViewpoint({ ...viewpoint, position });
            }}
          />
          <p class="reading">{reading}</p>
          <p class="muted">
            {height} high and {width} wide. {shortNumber(image.black)} is dark and {shortNumber(image.bright)}{" "}
            is bright.
          </p>
        </>
      )}
    </>
  );
}
