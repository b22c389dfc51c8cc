//! Formats that are not read, but are known well enough to say how to convert them.

use std::path::Path;

use gridway_core::{Error, ErrorKind, Result, shell_word};

const BY_GDAL: &str = "convert it with `gdal_translate FILE grid.tif`";
const BY_VARIABLE: &str = "convert one variable with `gdal_translate NETCDF:FILE:VARIABLE grid.tif`";
/// GDAL reads a `*` as 0, which is a stop.
const KEEPING_NULLS: &str = r"convert it with `sed 's/\*/-9999/g' FILE > nulls.txt && gdal_translate -a_nodata -9999 nulls.txt grid.tif`";
const AS_PNG: &str = "convert it to PNG, as with `magick FILE map.png`";
const UNPACK: &str = "unpack it first; only gzip is read as it is";

/// What is refused by name: its first bytes, its name, and a way to convert it.
const REFUSED: &[(&[u8], &str, &str)] = &[
    (b"CDF\x01", "NetCDF", BY_VARIABLE),
    (b"CDF\x02", "NetCDF", BY_VARIABLE),
    (b"CDF\x05", "NetCDF", BY_VARIABLE),
    (b"\x89HDF", "NetCDF-4 or HDF5", BY_VARIABLE),
    (b"RUU CROSS SYSTEM MAP", "a PCRaster map", BY_GDAL),
    (b"EHFA_HEADER_TAG", "an ERDAS Imagine raster", BY_GDAL),
    (b"SQLite format 3", "a GeoPackage or SQLite database", BY_GDAL),
    (b"DSAA", "a Surfer grid", BY_GDAL),
    (b"DSBB", "a Surfer grid", BY_GDAL),
    (b"DSRB", "a Surfer grid", BY_GDAL),
    (b"north:", "GRASS ASCII", KEEPING_NULLS),
    (b"\0\0\0\x0cjP  ", "JPEG 2000", BY_GDAL),
    (b"\xff\xd8\xff", "JPEG", AS_PNG),
    (b"GIF8", "GIF", AS_PNG),
    (b"RIFF", "WebP or another RIFF file", AS_PNG),
    (b"P7\n", "PAM", AS_PNG),
    (b"%PDF", "PDF", AS_PNG),
    (b"<?xml", "XML other than a Tiled map or a VRT", "export the grid as CSV, or a drawing as PNG"),
    (
        b"PK\x03\x04",
        "a zip archive (such as .npz or .xlsx)",
        "unpack it, or save the one grid as .npy or CSV",
    ),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook", "save the sheet as CSV"),
    (b"\x28\xb5\x2f\xfd", "zstd compression", UNPACK),
    (b"\xfd7zXZ", "xz compression", UNPACK),
    (b"BZh", "bzip2 compression", UNPACK),
    (b"7z\xbc\xaf", "a 7-Zip archive", UNPACK),
    (b"\x1f\x8b", "gzip within gzip", "unpack it once"),
    (b"version https://git-lfs", "a Git LFS pointer", "fetch the file itself with `git lfs pull`"),
];

/// Refuses a file that starts with `sample`, if it is in one of these formats.
pub(super) fn check(sample: &[u8]) -> Result<()> {
    if let Some((_, name, fix)) = REFUSED.iter().find(|(magic, ..)| sample.starts_with(magic)) {
        return Err(unsupported(name, fix));
    }
    match sample {
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Err(unsupported("BMP", AS_PNG)),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err(Error::input("the text is in UTF-32; save it as UTF-8"))
        }
        _ if sample.get(257..262) == Some(b"ustar") => Err(unsupported("a tar archive", UNPACK)),
        _ => Ok(()),
    }
}

/// Formats that are bare numbers beside a header: their name, the header's extension, and that of the numbers.
const IN_TWO_FILES: &[(&str, &str, &[&str])] = &[
    ("a SAGA grid", "sgrd", &["sdat"]),
    ("an Idrisi raster", "rdc", &["rst"]),
    ("a raster of R's", "gri", &["grd"]),
    (
        "an ESRI or ENVI raster of bare numbers (.bil, .flt)",
        "hdr",
        &["bil", "bip", "bsq", "flt", "dat", "img", "bin", "raw"],
    ),
];

/// Refuses a file that only its name and the file beside it can tell. Its bytes could pass for anything.
pub(super) fn check_name(path: &Path) -> Result<()> {
    let has = |extension: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    for (name, header, numbers) in IN_TWO_FILES {
        let opened = match numbers.iter().find(|it| has(it)) {
            // These names are common, and mean nothing without a header.
            Some(&"dat" | &"img" | &"bin" | &"raw" | &"grd" | &"rst")
                if !path.with_extension(header).is_file() =>
            {
                continue;
            }
            Some(_) => path.to_owned(),
            None if has(header) => {
                let mut beside = numbers.iter().map(|it| path.with_extension(it));
                beside.find(|it| it.is_file()).unwrap_or_else(|| path.with_extension(numbers[0]))
            }
            None => continue,
        };
        let fix = BY_GDAL.replace("FILE", &shell_word(&Path::new(".").join(opened).to_string_lossy()));
        return Err(unsupported(name, &fix));
    }
    Ok(())
}

/// The error for valid data of a kind that is not read.
pub(super) fn unsupported(what: &str, fix: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("{what} is not supported; {fix}"))
}
