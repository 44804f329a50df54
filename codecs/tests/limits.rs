//! The pixels themselves are compared with TensorFlow's in tests/page/images.test.js.

use tensorpad_codecs::{Caveat, Error, decode};

/// Each has three frames of 21 by 19 pixels.
const ANIMATIONS: [&[u8]; 2] = [
    include_bytes!("../../tests/page/samples/images/animated.gif"),
    include_bytes!("../../tests/page/samples/images/animated-rgb.webp"),
];
const FRAME: u32 = 21 * 19;

#[test]
fn an_animation_keeps_the_frames_that_fit() {
    for file in ANIMATIONS {
        let (whole, part) = (decode(file, 3 * FRAME).unwrap(), decode(file, 3 * FRAME - 1).unwrap());
        assert_eq!(whole.caveats, []);
        assert_eq!(part.caveats, [Caveat::FramesLeftOut { kept: 2, total: 3 }]);
        assert_eq!(part.shape[..3], [2, 19, 21]);
        assert_eq!(part.bytes, whole.bytes[..whole.bytes.len() / 3 * 2]);
        assert_eq!(decode(file, FRAME - 1).unwrap_err(), Error::TooLarge { width: 21, height: 19 });
    }
}
