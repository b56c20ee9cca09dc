//! Pictures to the bytes of files.

use crate::{BakeError, Picture};

type Encoded = Result<Vec<u8>, BakeError>;

fn png_encoder(bytes: &mut Vec<u8>, [width, height]: [u32; 2]) -> png::Encoder<'_, &mut Vec<u8>> {
    let mut encoder = png::Encoder::new(bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder
}

pub fn png(picture: &Picture) -> Encoded {
    let mut bytes = Vec::new();
    let written = png_encoder(&mut bytes, picture.size).write_header().and_then(|mut writer| {
        writer.write_image_data(picture.pixels.as_flattened())?;
        writer.finish()
    });
    written.map(|()| bytes).map_err(BakeError::because)
}

/// What an animation's header says.
#[derive(Clone, Copy)]
pub struct Animation {
    pub size: [u32; 2],
    pub frames: u32,
    pub rate: f64,
}

impl Animation {
    pub fn apng(self, frames: impl Iterator<Item = Result<Picture, BakeError>>) -> Encoded {
        let mut bytes = Vec::new();
        let mut encoder = png_encoder(&mut bytes, self.size);
        encoder.set_animated(self.frames, 0).map_err(BakeError::because)?;
        encoder
            .set_frame_delay(100, (self.rate * 100.0).round() as u16)
            .map_err(BakeError::because)?;
        let mut writer = encoder.write_header().map_err(BakeError::because)?;
        for frame in frames {
            writer.write_image_data(frame?.pixels.as_flattened()).map_err(BakeError::because)?;
        }
        writer.finish().map_err(BakeError::because)?;
        Ok(bytes)
    }

    pub fn gif(self, frames: impl Iterator<Item = Result<Picture, BakeError>>) -> Encoded {
        /// Of the palette's search, from 1 (best) to 30.
        const SPEED: i32 = 10;
        let [width, height] = self.size.map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(Vec::new(), width, height, &[]).map_err(BakeError::because)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(BakeError::because)?;
        // Delays are whole hundredths of a second. Rounding the times keeps their sum right.
        let hundredths = |number: u32| (f64::from(number) * 100.0 / self.rate).round();
        for (number, picture) in (0..).zip(frames) {
            let mut pixels = dithered(picture?);
            let mut frame =
                gif::Frame::from_rgba_speed(width, height, pixels.as_flattened_mut(), SPEED);
            frame.delay = (hundredths(number + 1) - hundredths(number)) as u16;
            frame.dispose = gif::DisposalMethod::Background;
            encoder.write_frame(&frame).map_err(BakeError::because)?;
        }
        encoder.into_inner().map_err(BakeError::because)
    }
}

/// A GIF's pixel is clear or solid, so alpha becomes the share of pixels that are solid.
fn dithered(picture: Picture) -> Vec<[u8; 4]> {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let width = picture.size[0] as usize;
    let solid_or_clear = |(index, [r, g, b, alpha]): (usize, [u8; 4])| {
        let threshold = BAYER[index / width % 4][index % width % 4] * 16 + 8;
        if alpha > threshold { [r, g, b, 255] } else { [0; 4] }
    };
    picture.pixels.into_iter().enumerate().map(solid_or_clear).collect()
}
