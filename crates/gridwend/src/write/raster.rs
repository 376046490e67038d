//! A distance map as an ESRI ASCII raster that lies where its map does.

use std::io::Write;
use std::path::Path;

use super::array::{Element, rows};
use crate::error::invalid;
use crate::files::save;
use crate::read::Crs;
use crate::{Distances, Map, Result};

/// Stands for "no way". No distance is negative.
pub(super) const NODATA: f64 = -9999.0;

pub(super) fn or_nodata(distance: f64) -> f64 {
    if distance.is_finite() { distance } else { NODATA }
}

/// The left and bottom edges and a cell's width and height, if rows run from north to south.
pub(super) fn upright(map: &Map) -> Result<[f64; 4]> {
    let Some(units) = &map.units else { return Ok([0.0, 0.0, 1.0, 1.0]) };
    match units.transform {
        [width, 0.0, left, 0.0, down, top] if width > 0.0 && down < 0.0 => {
            Ok([left, top + down * map.grid.shape().rows() as f64, width, -down])
        }
        _ => Err(invalid!("this map is turned or flipped, which .asc cannot say; save it as .tif")),
    }
}

pub(super) fn save_esri_ascii(path: &Path, distances: &Distances, map: &Map) -> Result<()> {
    let ([left, bottom, width, height], shape) = (upright(map)?, distances.shape());
    save(path, |out| {
        writeln!(out, "ncols {}\nnrows {}", shape.cols(), shape.rows())?;
        writeln!(out, "xllcorner {left}\nyllcorner {bottom}")?;
        if (width / height - 1.0).abs() < 1e-12 {
            writeln!(out, "cellsize {width}")?;
        } else {
            writeln!(out, "dx {width}\ndy {height}")?;
        }
        writeln!(out, "NODATA_value {NODATA}")?;
        rows(out, distances.values(), shape.cols(), b' ', |it, text| or_nodata(it).spell(text))
    })?;
    // The format has no place for a reference system: GIS programs look beside the file.
    let crs = map.units.as_ref().and_then(|units| units.crs.as_ref());
    let (beside, text) = match (crs, crs.and_then(Crs::epsg)) {
        (Some(Crs::Wkt(text)), _) => (path.with_extension("prj"), text.clone()),
        (_, Some(code)) => {
            let mut name = path.as_os_str().to_owned();
            name.push(".aux.xml");
            (name.into(), format!("<PAMDataset><SRS>EPSG:{code}</SRS></PAMDataset>\n"))
        }
        _ => return Ok(()),
    };
    save(&beside, |out| Ok(out.write_all(text.as_bytes())?))
}
