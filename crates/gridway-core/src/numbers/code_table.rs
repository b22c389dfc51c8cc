//! Translates numbers of any type into cell codes.

use super::{ByteMap, INVALID, Number, NumberType, Raster, Values, scan_runs};
use crate::{Cell, InstructionSet, Rect, Result, with_values};

/// Whole numbers from `-SMALL` up to `SMALL` are found by index.
const SMALL: i32 = 512;

/// The meanings of some numbers, and one meaning for all others.
#[derive(Clone, Debug)]
pub(crate) struct CodeTable {
    /// Each number that has a meaning of its own, with its code.
    named: Vec<(f64, u8)>,
    /// The code of every other number.
    other: u8,
    /// The code of each whole number from `-SMALL` on.
    small: Vec<u8>,
    /// The code of each number of one byte.
    bytes: ByteMap,
    /// The instruction set that translates bytes.
    set: InstructionSet,
}

impl CodeTable {
    /// Of two meanings for one number the earlier counts. NaN can be named like any number.
    pub fn new(mut named: Vec<(f64, u8)>, other: u8, number_type: NumberType, set: InstructionSet) -> Self {
        let mut small = vec![other; 2 * SMALL as usize];
        for (value, code) in named.iter_mut().rev() {
            *value = number_type.round(*value);
            if let Some(entry) = small_index(*value).and_then(|index| small.get_mut(index)) {
                *entry = *code;
            }
        }
        let value =
            |byte: u8| if number_type == NumberType::I8 { i32::from(byte as i8) } else { i32::from(byte) };
        let bytes = ByteMap::new(|byte| small[(value(byte) + SMALL) as usize]);
        Self { named, other, small, bytes, set }
    }

    #[inline]
    pub fn code(&self, value: f64) -> u8 {
        if let Some(&code) = small_index(value).and_then(|index| self.small.get(index)) {
            return code;
        }
        let matches = |named: f64| named == value || (named.is_nan() && value.is_nan());
        self.named.iter().find(|(named, _)| matches(*named)).map_or(self.other, |&(_, code)| code)
    }

    fn translate(&self, values: Values<'_>, codes: &mut [u8]) -> Result<(), usize> {
        if values.number_type().size() == 1 {
            return self.bytes.translate(values.bytes(), codes, self.set);
        }
        with_values!(values, values => self.translate_wide(values, codes))
    }

    fn translate_wide<T: Number>(&self, values: &[T], codes: &mut [u8]) -> Result<(), usize> {
        for (index, (code, value)) in codes.iter_mut().zip(values).enumerate() {
            *code = self.code(value.widen_to_f64());
            if *code == INVALID {
                return Err(index);
            }
        }
        Ok(())
    }

    /// Fills `codes` from a window of a raster. Returns the first cell that means nothing, with its value.
    pub fn read(&self, raster: &dyn Raster, area: Rect, codes: &mut [u8]) -> Result<Option<(Cell, f64)>> {
        let mut first_bad = None;
        scan_runs(raster, area, codes, |first, values, codes| {
            if let Err(index) = self.translate(values, codes)
                && first_bad.is_none_or(|(earlier, _)| first + index < earlier)
            {
                first_bad = Some((first + index, values.get(index)));
            }
        })?;
        let cell = |index| Cell { row: area.top + index / area.cols, col: area.left + index % area.cols };
        Ok(first_bad.map(|(index, value)| (cell(index), value)))
    }
}

#[inline]
fn small_index(value: f64) -> Option<usize> {
    let whole = value as i32;
    (f64::from(whole) == value).then_some(whole.wrapping_add(SMALL) as u32 as usize)
}
