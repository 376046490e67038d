//! A picture's pixels, a row at a time. Plain PNG and PGM files are never held whole.

use std::io::Read;
use std::sync::Arc;

use fearless_simd::dispatch;
use image::codecs::pnm::{PnmDecoder, PnmSubtype, SampleEncoding};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::Picture;
use crate::error::invalid;
use crate::read::Source;
use crate::read::source::Stream;
use crate::{Error, Result, Shape, memory, vectors, work};

const LONGEST_SIDE: u32 = 1_000_000;
/// The most pixels in a picture that has to be decoded whole.
const MOST_HELD: usize = 200_000_000;
/// Larger files are not kept for drawing on.
const LARGEST_KEPT: u64 = 32 << 20;

enum Decoder<'a> {
    Png(Box<png::Reader<Box<dyn Stream + 'a>>>),
    /// Bytes as they are in the file.
    Raw(Box<dyn Stream + 'a>),
    Held(Vec<u8>),
}

pub(in crate::read) struct Pixels<'a> {
    pub shape: Shape,
    /// Bytes a pixel: grey or red, green and blue, then alpha if the number is even.
    channels: usize,
    decoder: Decoder<'a>,
}

/// A row of pixels.
#[derive(Clone, Copy)]
pub(in crate::read) struct Row<'a> {
    bytes: &'a [u8],
    channels: usize,
}

/// Runs `read` on a picture's pixels, and gives the picture too unless it is too large to keep.
pub(in crate::read) fn keeping<T>(
    source: &Source,
    read: impl FnOnce(Pixels) -> Result<T>,
) -> Result<(T, Option<Picture>)> {
    if source.len > LARGEST_KEPT {
        return Ok((read(Pixels::open(source)?)?, None));
    }
    let mut encoded = memory::zeroed(source.len as usize)?;
    source.open()?.read_exact(&mut encoded)?;
    let (result, area) = {
        let held = source.holding(&encoded);
        let pixels = Pixels::open(&held)?;
        let area = pixels.shape.area();
        (read(pixels)?, area)
    };
    Ok((result, (area <= MOST_HELD / 4).then(|| Picture { encoded: Arc::new(encoded) })))
}

pub(super) fn rgb(source: &Source) -> Result<Vec<u8>> {
    let pixels = Pixels::open(source)?;
    let cols = pixels.shape.cols();
    let mut rgb = memory::zeroed::<u8>(3 * pixels.shape.area())?;
    pixels.for_each_row(|number, row| {
        row.convert(&mut rgb.as_chunks_mut().0[number * cols..][..cols], on_white);
        Ok(())
    })?;
    Ok(rgb)
}

impl<'a> Pixels<'a> {
    fn open(source: &'a Source) -> Result<Self> {
        let unknown = |_| invalid!("this is not a PNG, JPEG, GIF, BMP or PGM picture");
        let format = image::guess_format(&source.head()?).map_err(unknown)?;
        let streamed = match format {
            ImageFormat::Png => Self::png(source)?,
            ImageFormat::Pnm => Self::pnm(source)?,
            _ => None,
        };
        streamed.map_or_else(|| Self::held(source, format), Ok)
    }

    fn png(source: &'a Source) -> Result<Option<Self>> {
        let mut decoder = png::Decoder::new(source.open()?);
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let header = decoder.read_header_info().map_err(damaged)?;
        let shape = checked_shape(source, header.size(), ImageFormat::Png)?;
        if header.interlaced {
            return Ok(None);
        }
        let reader = Box::new(decoder.read_info().map_err(damaged)?);
        let channels = reader.output_color_type().0.samples();
        Ok(Some(Self { shape, channels, decoder: Decoder::Png(reader) }))
    }

    fn pnm(source: &'a Source) -> Result<Option<Self>> {
        let (stream, header) = PnmDecoder::new(source.open()?).map_err(damaged)?.into_inner();
        let channels = match (header.subtype(), header.maximal_sample()) {
            (PnmSubtype::Graymap(SampleEncoding::Binary), 255) => 1,
            (PnmSubtype::Pixmap(SampleEncoding::Binary), 255) => 3,
            _ => return Ok(None),
        };
        let shape = checked_shape(source, (header.width(), header.height()), ImageFormat::Pnm)?;
        source.check_holds(shape, (shape.area() * channels) as u64)?;
        Ok(Some(Self { shape, channels, decoder: Decoder::Raw(stream) }))
    }

    fn held(source: &Source, format: ImageFormat) -> Result<Self> {
        let mut reader = ImageReader::with_format(source.open()?, format);
        let mut limits = image::Limits::default();
        limits.max_alloc = Some(4 * MOST_HELD as u64);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(undecoded)?;
        let shape = checked_shape(source, decoder.dimensions(), format)?;
        if shape.area() > MOST_HELD || decoder.total_bytes() > 4 * MOST_HELD as u64 {
            return Err(invalid!(
                "a {shape} picture is past the limit of {MOST_HELD} pixels for its format; \
                 save it as a PNG that is not interlaced, which may be far larger"
            ));
        }
        if format == ImageFormat::Jpeg {
            check_jpeg_ends(source)?;
        }
        // The decoder aborts where memory is short, so ask first.
        drop(memory::with_capacity::<u8>(2 * decoder.total_bytes() as usize)?);
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder).map_err(undecoded)?;
        image.apply_orientation(orientation);
        let shape = Shape::new(image.height() as usize, image.width() as usize)?;
        let (channels, bytes) = match image.color().channel_count() {
            1 => (1, image.into_luma8().into_raw()),
            2 => (2, image.into_luma_alpha8().into_raw()),
            3 => (3, image.into_rgb8().into_raw()),
            _ => (4, image.into_rgba8().into_raw()),
        };
        Ok(Self { shape, channels, decoder: Decoder::Held(bytes) })
    }

    pub fn for_each_row(mut self, mut visit: impl FnMut(usize, Row) -> Result<()>) -> Result<()> {
        let (rows, length) = (self.shape.rows(), self.shape.cols() * self.channels);
        let mut scratch = vec![0; length];
        for number in 0..rows {
            work::checkpoint("reading", number as u64, rows as u64)?;
            let bytes = match &mut self.decoder {
                Decoder::Png(reader) => {
                    reader.next_row().map_err(damaged)?.map_or(&[][..], |row| row.data())
                }
                Decoder::Raw(stream) => {
                    stream.read_exact(&mut scratch).map(|()| &scratch).map_err(damaged)?
                }
                Decoder::Held(bytes) => &bytes[number * length..][..length],
            };
            if bytes.len() != length {
                return Err(damaged("rows are missing"));
            }
            visit(number, Row { bytes, channels: self.channels })?;
        }
        Ok(())
    }
}

impl<'a> Row<'a> {
    /// The row's greys, if that is all it holds.
    pub fn as_greys(self) -> Option<&'a [u8]> {
        (self.channels == 1).then_some(self.bytes)
    }

    /// Fills `results` with what `result` makes of each pixel's red, green, blue and alpha.
    #[inline]
    pub fn convert<T>(self, results: &mut [T], result: impl Fn([u8; 4]) -> T) {
        #[inline(always)]
        fn each<const N: usize, T>(bytes: &[u8], results: &mut [T], result: impl Fn([u8; N]) -> T) {
            for (to, &pixel) in results.iter_mut().zip(bytes.as_chunks().0) {
                *to = result(pixel);
            }
        }
        dispatch!(vectors::level(), _ => match self.channels {
            1 => each(self.bytes, results, |[grey]| result([grey, grey, grey, u8::MAX])),
            2 => each(self.bytes, results, |[grey, alpha]| result([grey, grey, grey, alpha])),
            3 => each(self.bytes, results, |[red, green, blue]| result([red, green, blue, u8::MAX])),
            _ => each(self.bytes, results, &result),
        });
    }
}

#[inline(always)]
pub(super) fn on_white([red, green, blue, alpha]: [u8; 4]) -> [u8; 3] {
    let blend =
        |value: u8| u8::MAX - ((u16::from(u8::MAX - value) * u16::from(alpha) + 127) / 255) as u8;
    if alpha == u8::MAX { [red, green, blue] } else { [blend(red), blend(green), blend(blue)] }
}

/// Brightness by the weights of Rec. 601.
#[inline(always)]
pub(in crate::read) fn grey([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
}

fn checked_shape(
    source: &Source,
    (width, height): (u32, u32),
    format: ImageFormat,
) -> Result<Shape> {
    let shape = source.shape(height as usize, width as usize)?;
    if width.max(height) > LONGEST_SIDE {
        return Err(invalid!(
            "a {shape} picture is past the limit of {LONGEST_SIDE} pixels a side"
        ));
    }
    // The most pixels that each format can pack into a byte.
    let packing = match format {
        ImageFormat::Png => 8 * 1032,
        ImageFormat::Gif => 4096,
        ImageFormat::Jpeg => 1024,
        ImageFormat::Bmp => 128,
        _ => 8,
    };
    source.check_holds(shape, shape.area() as u64 / packing)?;
    Ok(shape)
}

/// The decoder fills what is missing of a JPEG with grey, which would read as floor.
fn check_jpeg_ends(source: &Source) -> Result<()> {
    let mut bytes = Vec::new();
    source.open()?.read_to_end(&mut bytes)?;
    let last_scan = memchr::memmem::rfind(&bytes, b"\xff\xda").unwrap_or(0);
    let end = memchr::memmem::find(&bytes[last_scan..], b"\xff\xd9");
    end.map(drop).ok_or_else(|| damaged("its end is missing"))
}

fn undecoded(error: ImageError) -> Error {
    match error {
        ImageError::Limits(_) => invalid!("the picture is past the limit of {MOST_HELD} pixels"),
        other => damaged(other),
    }
}

fn damaged(why: impl std::fmt::Display) -> Error {
    invalid!("the picture is damaged or cut short: {why}")
}
