//! PNG, JPEG, BMP, GIF and TGA in; PNG and animated GIF out.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader};

use crate::{Budget, Color, Error, Image, Result, ensure, invalid, limits};

fn unreadable(error: ImageError) -> Error {
    match error {
        ImageError::Unsupported(_) => {
            invalid!("this is not an image that the engine reads; save it as PNG, JPEG, BMP, GIF or TGA")
        }
        error => {
            invalid!("the image is cut short or damaged ({}); export it again", error.to_string().trim())
        }
    }
}

/// Reads an image. Its bytes tell the format, except for TGA, which only `name` can. A GIF gives its first frame.
pub fn decode_image(budget: &Budget, name: &str, bytes: &[u8]) -> Result<Image> {
    let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(name)).map_err(unreadable)?;
    // The JPEG decoder would fill in the missing rows without a word. A scan never contains its end marker.
    let after = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xFF, marker]);
    ensure!(
        format != ImageFormat::Jpeg || after(0xD9) > after(0xDA),
        "the image is cut short or damaged (it has no end); export it again"
    );
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder_limits = image::Limits::no_limits();
    decoder_limits.max_alloc = Some(budget.limit() as u64);
    reader.limits(decoder_limits);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    limits::within("the image's width", width.into(), limits::IMAGE_SIDE)?;
    limits::within("the image's height", height.into(), limits::IMAGE_SIDE)?;
    budget.check(decoder.total_bytes() + u64::from(width) * u64::from(height) * 4)?;

    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    decoded.apply_orientation(orientation);
    let mut image = Image::new(budget, decoded.width().into(), decoded.height().into())?;
    let pixels = image.pixels_mut().iter_mut();
    if decoded.color().bytes_per_pixel() > decoded.color().channel_count() {
        // Of 16 bits, the high byte is kept, as other tools do; the library would round.
        let high = |from: &image::Rgba<u16>| from.0.map(|channel| (channel >> 8) as u8);
        pixels
            .zip(decoded.into_rgba16().pixels())
            .for_each(|(to, from)| *to = Color::from_rgba(high(from)).0);
    } else {
        pixels.zip(decoded.into_rgba8().pixels()).for_each(|(to, from)| *to = Color::from_rgba(from.0).0);
    }
    Ok(image)
}

fn rgba_bytes(image: &Image) -> Vec<u8> {
    image.pixels().iter().flat_map(|&pixel| Color(pixel).rgba()).collect()
}

/// The bytes of a PNG file.
pub fn encode_png(image: &Image) -> Vec<u8> {
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    let (mut bytes, (width, height)) = (Vec::new(), image.size());
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive)
        .write_image(&rgba_bytes(image), width, height, image::ExtendedColorType::Rgba8)
        .expect("an image of a valid size is written to memory");
    bytes
}

/// The bytes of a looping GIF whose frames, all of one size, each last `hundredths` of a second.
pub fn encode_gif(
    size: (u32, u32),
    hundredths: u16,
    frames: impl Iterator<Item = Result<Image>>,
) -> Result<Vec<u8>> {
    /// How few pixels the palette is chosen from, when a frame has more than 256 colours: one in so many.
    const SAMPLING: i32 = 10;
    let failed = |error| invalid!("cannot make the GIF: {error}");
    let (width, height) = (size.0 as u16, size.1 as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    for image in frames {
        let mut frame = gif::Frame::from_rgba_speed(width, height, &mut rgba_bytes(&image?), SAMPLING);
        (frame.delay, frame.dispose) = (hundredths, gif::DisposalMethod::Background);
        encoder.write_frame(&frame).map_err(failed)?;
    }
    encoder.into_inner().map_err(failed)
}
