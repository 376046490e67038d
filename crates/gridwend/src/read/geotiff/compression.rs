//! The ways that a TIFF's blocks are compressed, each as a stream.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use weezl::{BitOrder, LzwStatus};

use crate::Result;
use crate::error::invalid;

/// Decoders are quickest when asked for much more than a tile's row at a time.
const BUFFER: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) enum Compression {
    None,
    Lzw,
    Deflate,
    PackBits,
    Zstd,
}

impl Compression {
    pub fn of(code: usize) -> Result<Self> {
        match code {
            1 => Ok(Self::None),
            5 => Ok(Self::Lzw),
            8 | 32946 => Ok(Self::Deflate),
            32773 => Ok(Self::PackBits),
            50000 => Ok(Self::Zstd),
            _ => Err(invalid!(
                "TIFF compression {code} cannot be read, only Deflate, LZW, PackBits and Zstandard; \
                 convert it with `gdal_translate -co COMPRESS=DEFLATE`"
            )),
        }
    }

    /// The most bytes that one stored byte can become.
    pub fn best_ratio(self) -> u64 {
        match self {
            Self::None => 1,
            Self::PackBits => 64,
            Self::Deflate => 1032,
            Self::Lzw => 4096,
            Self::Zstd => 1 << 16,
        }
    }

    pub fn allows_predictor(self) -> bool {
        !matches!(self, Self::None | Self::PackBits)
    }

    /// The `size` bytes of a block.
    pub fn reader<'a>(
        self,
        stored: impl BufRead + 'a,
        size: usize,
    ) -> io::Result<Box<dyn Read + 'a>> {
        let buffered = |decoder: Box<dyn Read + 'a>| {
            Box::new(BufReader::with_capacity(size.min(BUFFER), decoder))
        };
        Ok(match self {
            Self::None => Box::new(stored),
            Self::Deflate => buffered(Box::new(flate2::bufread::ZlibDecoder::new(stored))),
            Self::Zstd => buffered(Box::new(zstd::Decoder::with_buffer(stored)?.single_frame())),
            Self::PackBits => Box::new(PackBits { stored, left: 0, repeated: None }),
            Self::Lzw => {
                let settings =
                    weezl::decode::Configuration::with_tiff_size_switch(BitOrder::Msb, 8);
                buffered(Box::new(Lzw {
                    stored,
                    decoder: settings.with_yield_on_full_buffer(true).build(),
                }))
            }
        })
    }
}

struct Lzw<R> {
    stored: R,
    decoder: weezl::decode::Decoder,
}

impl<R: BufRead> Read for Lzw<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let step = self.decoder.decode_bytes(self.stored.fill_buf()?, out);
            self.stored.consume(step.consumed_in);
            match step.status {
                // Some writers leave stray bits after the last row, so a fault waits until it matters.
                _ if step.consumed_out > 0 => return Ok(step.consumed_out),
                Ok(LzwStatus::Ok) if step.consumed_in > 0 => {}
                Ok(_) => return Ok(0),
                Err(error) => return Err(io::Error::new(ErrorKind::InvalidData, error)),
            }
        }
    }
}

/// Runs of one byte, and runs of bytes as they are, each after its length.
struct PackBits<R> {
    stored: R,
    left: usize,
    repeated: Option<u8>,
}

impl<R: Read> PackBits<R> {
    fn byte(&mut self) -> io::Result<u8> {
        let mut byte = [0];
        self.stored.read_exact(&mut byte).map(|()| byte[0])
    }
}

impl<R: Read> Read for PackBits<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.left == 0 {
            (self.left, self.repeated) = match usize::from(self.byte()?) {
                128 => (0, None),
                length @ ..128 => (length + 1, None),
                length => (257 - length, Some(self.byte()?)),
            };
        }
        let count = self.left.min(out.len());
        match self.repeated {
            Some(byte) => out[..count].fill(byte),
            None => self.stored.read_exact(&mut out[..count])?,
        }
        self.left -= count;
        Ok(count)
    }
}
