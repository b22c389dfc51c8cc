//! Stands in for the system's maths library, which projections and SQLite would link. Loading that adds 0.1 ms to
//! every run.

macro_rules! export {
    ($($name:ident($($argument:ident),+)),+) => {$(
        // SAFETY: each has the name, the signature and the meaning of the C function that it replaces.
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: f64),+) -> f64 {
            libm::$name($($argument),+)
        }
    )+};
}

export!(acos(x), asin(x), atan(x), atan2(y, x), cos(x), cosh(x), exp(x), hypot(x, y));
export!(log(x), log1p(x), pow(x, y), sin(x), sinh(x), tan(x));

// SAFETY: the same. C's pointers are to numbers that need not have a value yet.
#[unsafe(no_mangle)]
extern "C" fn sincos(x: f64, sine: &mut std::mem::MaybeUninit<f64>, cosine: &mut std::mem::MaybeUninit<f64>) {
    sine.write(libm::sin(x));
    cosine.write(libm::cos(x));
}
