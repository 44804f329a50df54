use super::image::{Caveat, Error, Image, Keep, caveats, frames_that_fit};
use gif::{DecodeOptions, Decoder, DisposalMethod, Frame, MemoryLimit};

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::damaged("GIF", cause)
}

fn open(file: &[u8], skips_pixels: bool) -> Result<Decoder<&[u8]>, Error> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(skips_pixels);
    options.set_memory_limit(MemoryLimit::Unlimited);
    options.read_info(file).map_err(damaged)
}

/// The count of frames, and their greatest width and height. TensorFlow ignores the size in the header.
fn survey(file: &[u8]) -> Result<(usize, u16, u16), Error> {
    let mut decoder = open(file, true)?;
    let (mut total, mut width, mut height) = (0, 0, 0);
    while let Some(frame) = decoder.next_frame_info().map_err(damaged)? {
        (total, width, height) = (total + 1, frame.width.max(width), frame.height.max(height));
    }
    Ok((total, width, height))
}

pub fn decode(file: &[u8], max_pixels: u32, keep: Keep) -> Result<Image, Error> {
    let (total, width, height) = survey(file)?;
    let fitting = frames_that_fit("GIF", width.into(), height.into(), max_pixels)?.min(total);
    let (width, height) = (usize::from(width), usize::from(height));
    let kept = keep([total, height, width], fitting)?;

    let mut decoder = open(file, false)?;
    let shared_palette = decoder.global_palette().unwrap_or_default().to_vec();
    let mut canvas = vec![0; height * width * 3];
    let mut bytes = Vec::with_capacity(kept * canvas.len());
    let (mut shows_through, mut disposes) = (false, false);
    for number in 0..kept {
        let frame =
            decoder.read_next_frame().map_err(damaged)?.ok_or_else(|| damaged("a frame is missing"))?;
        draw(frame, frame.palette.as_deref().unwrap_or(&shared_palette), &mut canvas, width)?;
        bytes.extend_from_slice(&canvas);
        shows_through |= number == 0 && frame.transparent.is_some_and(|index| frame.buffer.contains(&index));
        disposes |= number + 1 < kept
            && matches!(frame.dispose, DisposalMethod::Background | DisposalMethod::Previous);
    }
    let caveats = caveats([
        (shows_through, Caveat::TransparencyIgnored),
        (disposes, Caveat::DisposalIgnored),
        (kept < total, Caveat::FramesLeftOut { kept, total }),
    ]);
    Ok(Image { shape: vec![kept, height, width, 3], is_16_bit: false, bytes, caveats })
}

/// What lies outside the canvas is cut off.
fn draw(frame: &Frame, palette: &[u8], canvas: &mut [u8], width: usize) -> Result<(), Error> {
    let rows = canvas.chunks_exact_mut(3 * width).skip(frame.top.into());
    for (row, indices) in rows.zip(frame.buffer.chunks_exact(frame.width.max(1).into())) {
        for (pixel, &index) in row.chunks_exact_mut(3).skip(frame.left.into()).zip(indices) {
            if frame.transparent != Some(index) {
                let colour = palette.chunks_exact(3).nth(index.into());
                pixel.copy_from_slice(colour.ok_or_else(|| damaged("a colour is not in its palette"))?);
            }
        }
    }
    Ok(())
}
