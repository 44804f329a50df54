//! Giving a picture the channels that were asked for.

use super::image::Image;

/// A picture of `channels` channels, each pixel of which `convert` makes from red, green, blue and any alpha.
fn converted(image: Image, channels: usize, convert: impl Fn([u16; 3], Option<u16>) -> [u16; 4]) -> Image {
    let (own, width) = (image.shape[2], if image.is_16_bit { 2 } else { 1 });
    let mut bytes = Vec::with_capacity(image.bytes.len() / own * channels);
    for pixel in image.bytes.chunks_exact(own * width) {
        let sample = |at: usize| match image.is_16_bit {
            true => u16::from_le_bytes([pixel[2 * at], pixel[2 * at + 1]]),
            false => pixel[at].into(),
        };
        let colour = if own < 3 { [sample(0); 3] } else { [0, 1, 2].map(sample) };
        for sample in &convert(colour, own.is_multiple_of(2).then(|| sample(own - 1)))[..channels] {
            bytes.extend_from_slice(&sample.to_le_bytes()[..width]);
        }
    }
    Image { shape: vec![image.shape[0], image.shape[1], channels], bytes, ..image }
}

/// With 3 or 4 channels, or as it is for 0. `opaque` is the alpha of a picture that has none.
pub fn in_colour(image: Image, channels: u8, opaque: u16) -> Image {
    if channels == 0 || usize::from(channels) == image.shape[2] {
        return image;
    }
    converted(image, channels.into(), |[red, green, blue], alpha| [red, green, blue, alpha.unwrap_or(opaque)])
}

/// With one channel, by libpng's arithmetic. Given a file's gamma, that weighs the colours as linear light.
pub fn in_grey(image: Image, gamma: Option<f64>) -> Image {
    /// 0.299, 0.587 and the rest, in 15 bits.
    const WEIGHTS: [u32; 3] = [9797, 19234, 3737];
    if image.shape[2] == 1 {
        return image;
    }
    let gamma = gamma.filter(|gamma| *gamma > 0.0 && (gamma - 1.0).abs() > 0.05);
    let brightest = if image.is_16_bit { u16::MAX } else { u8::MAX.into() };
    let table = |power: f64| -> Vec<u16> {
        let top = f64::from(brightest);
        (0..=brightest).map(|level| (top * (f64::from(level) / top).powf(power)).round() as u16).collect()
    };
    let (to_linear, from_linear) = (table(1.0 / gamma.unwrap_or(1.0)), table(gamma.unwrap_or(1.0)));
    let rounding = if image.is_16_bit || gamma.is_some() { 1 << 14 } else { 0 };
    converted(image, 1, |colour, _| {
        if colour == [colour[0]; 3] {
            return [colour[0]; 4];
        }
        let weighed = (0..3).map(|at| WEIGHTS[at] * u32::from(to_linear[usize::from(colour[at])]));
        [from_linear[(weighed.sum::<u32>() + rounding) as usize >> 15]; 4]
    })
}
