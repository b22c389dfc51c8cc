//! Distances on an ellipsoid, by Vincenty's series, and areas.
//!
//! `geographiclib-rs` takes its sines from the system's maths library, which the command starts without.

use std::f64::consts::{PI, TAU};

use libm::{atan2, atanh, hypot, remainder, sincos};

#[derive(Clone, Copy, Debug)]
pub(super) struct Ellipsoid {
    /// The radius of the equator, in metres.
    pub radius: f64,
    pub flattening: f64,
}

/// A great circle between two points of the auxiliary sphere.
struct Arc {
    metres: f64,
    /// By how much its ends differ less in longitude on the ellipsoid than on the sphere.
    lag: f64,
}

impl Ellipsoid {
    pub const WGS_84: Self = Self { radius: 6_378_137.0, flattening: 1.0 / 298.257_223_563 };

    /// The shortest way between two points, each a longitude and a latitude in radians.
    pub fn metres(self, from: (f64, f64), to: (f64, f64)) -> f64 {
        let across = remainder(to.0 - from.0, TAU).abs();
        let ends = [from.1, to.1].map(|latitude| self.reduced(latitude));
        let mut on_sphere = across;
        for _ in 0..20 {
            let arc = self.arc(ends, on_sphere);
            if (across + arc.lag - on_sphere).abs() <= 1e-14 * across {
                return arc.metres;
            }
            on_sphere = across + arc.lag;
        }
        // Near the antipode that does not settle, but halving does. Opposite latitudes would give the arc no
        // direction, so one end moves by 6 mm.
        let ends = [ends[0], self.reduced(to.1 + 1e-9_f64.copysign(from.1 + to.1))];
        let (mut least, mut most) = (across, PI);
        for _ in 0..60 {
            let middle = (least + most) / 2.0;
            *if across + self.arc(ends, middle).lag > middle { &mut least } else { &mut most } = middle;
        }
        self.arc(ends, least).metres
    }

    /// The square metres between two latitudes, over so many radians of longitude.
    pub fn area(self, width: f64, [from, to]: [f64; 2]) -> f64 {
        let squared = self.flattening * (2.0 - self.flattening);
        let eccentricity = squared.sqrt();
        // The area from the equator is s / (1 - e²s²) + atanh(es) / e, for the sine s. Its difference is spelled so
        // that no digits cancel, however thin the band.
        let (low, high) = (sincos(from).0, sincos(to).0);
        let rise = 2.0 * sincos((from + to) / 2.0).1 * sincos((to - from) / 2.0).0;
        let first = rise * (1.0 + squared * low * high)
            / ((1.0 - squared * low * low) * (1.0 - squared * high * high));
        let ratio = rise / (1.0 - squared * low * high);
        let second = if squared == 0.0 { ratio } else { atanh(eccentricity * ratio) / eccentricity };
        (self.radius * self.radius * (1.0 - squared) * width * (first + second) / 2.0).abs()
    }

    /// The sine and the cosine of a latitude on the auxiliary sphere.
    fn reduced(self, latitude: f64) -> (f64, f64) {
        let (sin, cos) = sincos(latitude);
        let sin = sin * (1.0 - self.flattening);
        let size = hypot(sin, cos);
        (sin / size, cos / size)
    }

    fn arc(self, [(sin_from, cos_from), (sin_to, cos_to)]: [(f64, f64); 2], across: f64) -> Arc {
        let Self { radius, flattening } = self;
        let (sin_across, cos_across) = sincos(across);
        let sin = hypot(cos_to * sin_across, cos_from * sin_to - sin_from * cos_to * cos_across);
        let cos = sin_from * sin_to + cos_from * cos_to * cos_across;
        let angle = atan2(sin, cos);
        // The bearing is the one at which the circle crosses the equator.
        let sin_bearing = if sin == 0.0 { 0.0 } else { cos_from * cos_to * sin_across / sin };
        let tilt = 1.0 - sin_bearing * sin_bearing;
        let middle = if tilt < 1e-15 { 0.0 } else { cos - 2.0 * sin_from * sin_to / tilt };
        let doubled = 2.0 * middle * middle - 1.0;

        let weight = flattening / 16.0 * tilt * (4.0 + flattening * (4.0 - 3.0 * tilt));
        let turned = angle + weight * sin * (middle + weight * cos * doubled);
        let lag = (1.0 - weight) * flattening * sin_bearing * turned;

        let polar = radius * (1.0 - flattening);
        let bulge = tilt * (radius * radius / (polar * polar) - 1.0);
        let stretch = 1.0 + bulge / 16384.0 * (4096.0 + bulge * (-768.0 + bulge * (320.0 - 175.0 * bulge)));
        let wave = bulge / 1024.0 * (256.0 + bulge * (-128.0 + bulge * (74.0 - 47.0 * bulge)));
        let third_order = wave / 6.0 * middle * (4.0 * sin * sin - 3.0) * (4.0 * middle * middle - 3.0);
        let shortfall = wave * sin * (middle + wave / 4.0 * (cos * doubled - third_order));
        Arc { metres: polar * stretch * (angle - shortfall), lag }
    }
}
