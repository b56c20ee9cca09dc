//! Picture files, on their way to becoming textures.

use std::fmt::Display;
use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use particles::{Diagnostic, Image, Limits, Texture};

/// The endings of the picture files that can be read.
pub const EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "webp", "tga", "bmp", "gif"];

/// A picture file as a texture that is named after it.
pub fn load_texture(path: &Path) -> Result<Texture, Diagnostic> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let image = load(path).map_err(|cause| Diagnostic::error(cause).in_file(path.display()))?;
    Ok(Texture::new(name, image))
}

fn load(path: &Path) -> Result<Image, String> {
    let unreadable = |error: &dyn Display| format!("cannot read it as a picture: {error}");
    let limits = Limits::HIGHEST;
    if path.metadata().map_err(|error| unreadable(&error))?.len() > limits.file_bytes as u64 {
        return Err(format!("the file is over the limit of {} MiB", limits.file_bytes >> 20));
    }
    let bytes = std::fs::read(path).map_err(|error| unreadable(&error))?;
    // TGA has no signature, so its name has to tell.
    let format = image::guess_format(&bytes).or_else(|_| ImageFormat::from_path(path));
    let format =
        format.map_err(|_| "it is not a PNG, JPEG, WebP, TGA, BMP or GIF picture".to_owned())?;
    if format == ImageFormat::Png {
        return Image::from_png(bytes).map_err(|error| error.to_string());
    }

    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(|error| unreadable(&error))?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > limits.texture_side {
        return Err(format!(
            "{width}×{height} is over the limit of {} px a side",
            limits.texture_side
        ));
    }
    let orientation = decoder.orientation().map_err(|error| unreadable(&error))?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| unreadable(&error))?;
    picture.apply_orientation(orientation);
    let rgba = picture.into_rgba8();
    Image::from_rgba(rgba.width(), rgba.height(), &rgba).map_err(|error| error.to_string())
}
