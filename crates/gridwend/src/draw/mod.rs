//! Pictures of maps and of answers: one [`Scene`], written as text, PNG or SVG.
//!
//! ```
//! use gridwend::draw::{Format, Scene, Style, TextStyle};
//! use gridwend::{Map, ReadOptions};
//!
//! let map = Map::from_bytes(b"A#B\n   \n", None, &ReadOptions::default())?;
//! let route = map.grid.solve((0, 0), (0, 2))?;
//! let scene = Scene::new(&map).route(&route);
//!
//! let mut text = Vec::new();
//! scene.write_text(&mut text, &TextStyle::default())?;
//! assert_eq!(text, "A█B\n***\n".as_bytes());
//!
//! let png = scene.render(Format::Png, &Style::default())?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), gridwend::Error>(())
//! ```

mod animation;
mod canvas;
mod film;
mod layout;
mod options;
mod paint;
mod palette;
mod query;
mod scene;
mod sheet;
mod surface;
mod svg;
mod text;

pub use film::{Film, Frame};
pub use options::{Format, PictureOptions, Style};
pub use palette::Palette;
pub use query::{Answer, Query};
pub use scene::Scene;
pub use text::{TextStyle, short_number};
