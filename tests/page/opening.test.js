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
import { sample } from "./helpers/samples.js";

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

test("a .npz opens as one step for each array", async (t) => {
  const page = await shared.visit(t);
  const file = sample("../../package/files/compressed.npz");
  await choose(page, "cut.npz", file.subarray(0, -30));
  await sees(page, "It is damaged or cut short.");
  await choose(page, "all.npz", file);
  await step(page, "dense_kernel_0").getByRole("img", { name: "shape [2, 3, 4]" }).waitFor();
  await button(step(page, "uint16"), /^Inspect/).click();
  await eventually(() => tableRows(page), ["0 1 2", "3 4 5"]);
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
  await sees(page, "sales: The first row (2021, 2022) was read as values.");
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

test("images open through the decoders, which load only then, or else through the browser", async (t) => {
  const fetched = [];
  const prepare = (context) => context.on("request", (request) => fetched.push(request.url()));
  const page = await shared.visit(t, "", { prepare });
  await drop(page, "table.csv", "a\n1\n");
  await step(page, "table").waitFor();
  assert.ok(!fetched.some((url) => /codecs.*wasm/.test(url)));

  await drop(page, "faint.png", sample("images/faint.png"));
  await step(page, "faint").getByRole("img", { name: "shape [1, 1, 4]" }).waitFor();
  assert.ok(fetched.some((url) => /codecs.*wasm/.test(url)));
  const { content } = await downloaded(page, button(page, "Save as .npy"));
  assert.deepEqual([...content.subarray(-4)], [200, 100, 50, 3]);

  for (const [name, file] of Object.entries({ icon: "icon.ico", still: "still.avif", bits: "1.bmp" })) {
    await drop(page, name + file.slice(file.indexOf(".")), sample(`images/${file}`));
    await step(page, name).getByRole("img", { name: "shape [19, 21, 3]" }).waitFor();
  }
  assert.equal(await page.getByText("these are the browser's pixels").count(), 3);
});

test("the decoders work offline, though no image was opened before", async (t) => {
  const page = await shared.visit(t, "", { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);
  await page.reload();
  await step(page, "x").waitFor();
  await drop(page, "moving.gif", sample("images/animated.gif"));
  await step(page, "moving").getByRole("img", { name: "shape [3, 19, 21, 3]" }).waitFor();
});

test("the page's thread never reads a file, and the worker that does can be cancelled", async (t) => {
  const prepare = (context) =>
    context.addInitScript(() => {
      for (const method of ["arrayBuffer", "text", "bytes", "stream", "slice"]) delete Blob.prototype[method];
      // The worker that is given slow.csv never hears of it, and so is busy until it is ended.
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (request, ...rest) {
        if (request?.file?.name !== "slow.csv") return postMessage.call(this, request, ...rest);
        this.onmessage({ data: { done: 0.25 } });
      };
    });
  const page = await shared.visit(t, "", { prepare });
  await step(page, "x").waitFor();
  const started = page.waitForEvent("worker");
  await button(page, "Open").click();
  const files = ["slow.csv", "next.csv"].map((name) => ({ name, mimeType: "", buffer: Buffer.from("1,2") }));
  await page.locator("input[type=file]").setInputFiles(files);
  const ended = (await started).waitForEvent("close");
  const bar = page.getByRole("progressbar", { name: "Reading slow.csv" });
  await eventually(() => bar.getAttribute("value"), "0.25");
  await button(page, "Cancel").click();
  await ended;
  await bar.waitFor({ state: "detached" });

  await drop(page, "large.csv", `a,b\n${"0.1,2\n".repeat(50_001)}`);
  await step(page, "large").getByRole("img", { name: "shape [50001, 2]" }).waitFor();
  assert.equal(await field(page, "large", "dtype").inputValue(), "float32");
  assert.equal(await step(page, "slow").or(step(page, "next")).or(page.locator(".notice")).count(), 0);
});

test("of several files, each refusal stays in sight", async (t) => {
  const page = await shared.visit(t);
  const texts = {
    "a.csv": "1,2\n3,4,5\n6,7",
    "b.png": "\x89PNG",
    "c.csv": "1\n2",
    "d.csv": "1\n2",
    "e.csv": "1\n2",
    "f.npy": "?",
  };
  await button(page, "Open").click();
  await page.locator("input[type=file]").setInputFiles(
    Object.entries(texts).map(([name, text]) => ({
      name,
      mimeType: "",
      buffer: Buffer.from(text, "latin1"),
    })),
  );
  await sees(page, "f.npy could not be opened.");
  await sees(page, "a.csv could not be opened. Row 2 has 3 cells");
  await sees(page, "b.png could not be opened. This PNG image is damaged");
});
