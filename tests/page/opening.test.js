import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import {
  button,
  choose,
  downloaded,
  drop,
  eventually,
  field,
  sees,
  step,
  tableRows,
  useBrowser,
} from "./helpers/browser.js";

const shared = useBrowser();

test("a table, an array and an image open, and outlast a reload", async (t) => {
  const page = await shared.visit(t);
  await choose(
    page,
    "My marks.csv",
    Buffer.from("\ufeffSpring term;\r\n\r\nmaths;art\r\n1,5;2,25\r\n3,5;4,75\r\n"),
  );
  await eventually(() => tableRows(page), ["1.5 2.25", "3.5 4.75"]);
  const npy = await downloaded(page, button(page, "Save as .npy"));
  assert.equal(npy.name, "My_marks.npy");
  await choose(page, "again.npy", npy.content);
  await choose(
    page,
    "shot.png",
    await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 30 } }),
    "image/png",
  );
  await step(page, "shot").getByRole("img", { name: "shape [30, 40, 3]" }).waitFor();
  await page.waitForFunction(() => JSON.stringify(localStorage).includes("shot.png"));
  await page.reload();
  await button(step(page, "again"), /^Inspect/).click();
  await eventually(() => tableRows(page), ["1.5 2.25", "3.5 4.75"]);
});

test("rows can be pasted or dropped on the page", async (t) => {
  const page = await shared.visit(t);
  await step(page, "x").waitFor();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "a\tb\n1\t2\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await eventually(() => tableRows(page), ["1 2"]);
  await drop(page, "dropped.json", "[[3], [4]]");
  await eventually(() => tableRows(page), ["3", "4"]);
});

test("an exported document opens again", async (t) => {
  const page = await shared.visit(t, "#lesson=ranks");
  await button(page, "Export").click();
  const { name, content } = await downloaded(page, button(page, /^Tensorpad document/));
  const fresh = await shared.visit(t);
  await choose(fresh, name, content);
  await step(fresh, "frame").getByRole("img", { name: "shape [16, 24, 3]" }).waitFor();
});

test("a header of numbers is read as values, until the user says that it is a header", async (t) => {
  const page = await shared.visit(t);
  const table = Buffer.from("2021,2022\n1,2\n");
  await choose(page, "sales.csv", table);
  await sees(page, "The first row of sales (2021, 2022) was read as values.");
  await eventually(() => tableRows(page), ["2021 2022", "1 2"]);
  await button(page, "Make it the header").click();
  await eventually(() => tableRows(page), ["1 2"]);
  await sees(page, "Columns: 2021, 2022.");

  await choose(page, "edited.csv", table);
  await field(page, "edited", "value").fill("7");
  await eventually(() => page.locator(".notice").count(), 0);
});

test("an image with too many pixels is refused", async (t) => {
  const chunk = (type, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  // Black, 16,384 pixels square, one bit each.
  const png = Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.from("00004000000040000100000000", "hex")),
    chunk("IDAT", deflateSync(Buffer.alloc(16_384 * 2049))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
  const page = await shared.visit(t);
  await choose(page, "huge.png", png, "image/png");
  await sees(page, "more than 50,000,000 pixels");
});
