//! The palette: what a cell can mean in a picture, and how each meaning looks.
//!
//! Hues follow the colour-blind-safe schemes of Okabe and Ito, and of Paul Tol. Inks that appear together
//! differ in lightness or in shape as well.

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

pub(crate) const PAPER: Colour = rgb(0xffffff);
pub(crate) const TEXT: Colour = rgb(0x22272e);

const fn rgb(hex: u32) -> Colour {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

/// `over` laid on `under`, with an opacity from 0 to 1.
pub(crate) fn blend(under: Colour, over: Colour, opacity: f32) -> Colour {
    let mix = |under: u8, over: u8| f32::from(under) + (f32::from(over) - f32::from(under)) * opacity;
    [0, 1, 2].map(|channel| (mix(under[channel], over[channel]) + 0.5) as u8)
}

/// Dark or light, whichever can be read on `ground`.
pub(crate) fn legible_on(ground: Colour) -> Colour {
    let [red, green, blue] = ground.map(u32::from);
    if 3 * red + 6 * green + blue > 1350 { TEXT } else { PAPER }
}

macro_rules! inks {
    ($($name:ident $colour:literal $symbol:literal $label:literal,)*) => {
        /// What a cell means. The order is the legend's, and of two accents the later is drawn on top.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(u8)]
        pub(crate) enum Ink { $($name),* }

        pub(crate) const INKS: [Ink; [$($label),*].len()] = [$(Ink::$name),*];

        impl Ink {
            pub fn colour(self) -> Colour {
                match self { $(Self::$name => rgb($colour)),* }
            }

            /// What stands for the colour in a terminal that has none.
            pub fn symbol(self) -> char {
                match self { $(Self::$name => $symbol),* }
            }

            pub fn label(self) -> &'static str {
                match self { $(Self::$name => $label),* }
            }
        }
    };
}

inks! {
    Land 0xeceae2 '.' "land",
    Height1 0xb5d1a3 '.' "height",
    Height2 0xcbdaab ',' "height",
    Height3 0xe1e1b4 ':' "height",
    Height4 0xe8d9ae ';' "height",
    Height5 0xe0c7a3 '=' "height",
    Height6 0xd9bba6 '+' "height",
    Height7 0xe3d3cb '^' "height",
    Lake 0x86c5ee 'w' "lake",
    Escapes 0xa9d6f2 '.' "escapes",
    Stops 0x3fa68b ':' "stops",
    Basin1 0xbcd9b4 '.' "basins",
    Basin2 0xf8f2c4 ',' "basins",
    Basin3 0xb9b4e0 '\'' "basins",
    Basin4 0xcfe9f7 '`' "basins",
    Basin5 0xc4b8b8 '-' "basins",
    Untrapped 0xdcdcdc '.' "was not trapped",
    Freed 0xa9d6f2 '+' "freed",
    Trapped 0xf8cf7f 'x' "trapped",
    Open 0xf6f3ec '.' "open",
    Shade1 0xf6f3ec '.' "cost",
    Shade2 0xf3ead0 ',' "cost",
    Shade3 0xf0e0b4 ':' "cost",
    Shade4 0xecd49a ';' "cost",
    Shade5 0xe6c683 '-' "cost",
    Shade6 0xdfb670 '=' "cost",
    Shade7 0xd6a460 '+' "cost",
    Shade8 0xca9153 '%' "cost",
    Shade9 0xbb7e49 '&' "cost",
    Shade10 0xa96c42 '8' "cost",
    Shade11 0x945b3c 'B' "cost",
    Shade12 0x7d4b37 'W' "cost",
    Unreached 0xdde6ee '?' "unreached",
    Margin 0xcdd5de '~' "within the radius",
    Wall 0x97a1ad '#' "wall",
    Solid 0x22272e '█' "solid",
    Void 0xffffff ' ' "void",
    River 0x14569e '~' "river",
    Route 0x0060b0 '*' "route",
    Loop 0xb83c00 '@' "loop",
    Turned 0x882255 '!' "turned",
    Broken 0xf59300 '!' "broken wall",
    Waypoint 0x003a6b 'o' "waypoint",
    Gauge 0xc8102e 'G' "gauge",
    Start 0x007a59 'S' "start",
    Goal 0x882255 'G' "goal",
}

pub(crate) const BASINS: [Ink; 5] = [Ink::Basin1, Ink::Basin2, Ink::Basin3, Ink::Basin4, Ink::Basin5];

/// From the lowest cost to the highest, ever darker.
pub(crate) const SHADES: &[Ink] = INKS.split_at(Ink::Shade12 as usize + 1).0.split_at(Ink::Shade1 as usize).1;

/// From the lowest ground to the highest.
pub(crate) const HEIGHTS: &[Ink] =
    INKS.split_at(Ink::Height7 as usize + 1).0.split_at(Ink::Height1 as usize).1;

impl Ink {
    /// The inks that share its entry in the legend.
    pub fn family(self) -> &'static [Self] {
        let own = std::slice::from_ref(&INKS[self as usize]);
        [&BASINS[..], SHADES, HEIGHTS].into_iter().find(|family| family.contains(&self)).unwrap_or(own)
    }

    /// Whether even one cell of it must show, however far the picture is scaled down.
    pub fn is_accent(self) -> bool {
        self >= Self::River
    }

    /// What the cell would be if no route led through it.
    pub fn beneath(self) -> Self {
        match self {
            Self::Route => Self::Open,
            Self::Broken => Self::Wall,
            ink => ink,
        }
    }
}
