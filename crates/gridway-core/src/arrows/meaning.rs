//! One way to read numbers as arrows.

use super::encoding::listed;
use super::{Arrow, Encoding, Orientation, VOID};
use crate::numbers::{CodeTable, INVALID, NumberType, Raster};
use crate::{InstructionSet, Message, Note};

/// What the numbers of a raster mean as arrows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meaning {
    /// How the numbers write compass points.
    pub encoding: Encoding,
    /// The values of void cells, in place of the raster's own. They win over any other meaning.
    pub nodata: Vec<f64>,
    /// How the grid lies on the compass.
    pub orientation: Orientation,
}

impl Meaning {
    /// The nodata values that hold for a raster.
    pub fn nodata_of(&self, raster: &dyn Raster) -> Vec<f64> {
        raster.declared().nodata_given(&self.nodata)
    }

    /// What one value of a raster is as a compass point, by the encoding alone.
    pub fn compass_point(&self, value: f64, number_type: NumberType) -> Option<Arrow> {
        self.codes(number_type).find(|(known, _)| *known == value).map(|(_, arrow)| arrow)
    }

    /// What the user should hear of a raster's own declarations.
    pub fn notes(&self, raster: &dyn Raster) -> impl Iterator<Item = Note> + use<> {
        let declared = raster.declared();
        let is_arrow =
            |&value: &f64| self.compass_point(value, raster.number_type()).and_then(Arrow::step).is_some();
        let hidden = declared.nodata.filter(|value| self.nodata.is_empty() && is_arrow(value)).map(|value| {
            let cause =
                format!("the grid's nodata, {value}, is also an arrow of the {} encoding", self.encoding);
            let message = Message::new(cause + "; those cells are void, and to read them as arrows, use ");
            Note::warning(message.setting("nodata", f64::NAN))
        });
        hidden.into_iter().chain(declared.unscaled_note())
    }

    /// A signed byte holds 128 as -128, so there each code past 127 is known by that value too.
    fn codes(&self, number_type: NumberType) -> impl Iterator<Item = (f64, Arrow)> {
        let is_wrapped = move |value: &i32| number_type == NumberType::I8 && (128..256).contains(value);
        let wrapped = listed(self.encoding).filter(move |(value, _)| is_wrapped(value));
        let all = listed(self.encoding).chain(wrapped.map(|(value, arrow)| (value - 256, arrow)));
        all.map(|(value, arrow)| (f64::from(value), arrow))
    }

    pub(super) fn table(&self, raster: &dyn Raster, set: InstructionSet) -> CodeTable {
        let nodata = self.nodata_of(raster);
        let missing = nodata.iter().chain([&f64::NAN]).map(|&value| (value, VOID));
        let codes = self.codes(raster.number_type());
        let named = missing.chain(codes.map(|(value, arrow)| (value, self.orientation.apply(arrow) as u8)));
        CodeTable::new(named.collect(), INVALID, raster, set).with_nodata(&nodata, VOID)
    }
}
