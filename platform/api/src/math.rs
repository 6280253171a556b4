//! Maths that gives the same bits on every machine.
//!
//! `f32::sin` and its relatives call the system's library, whose last bits differ between systems and would make a
//! replay drift. Arithmetic, `sqrt`, `abs`, `floor` and `round` are exact everywhere and need no help.

macro_rules! portable {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $libm:ident;)+) => {
        $($(#[$doc])* pub fn $name($($argument: f32),+) -> f32 {
            libm::$libm($($argument),+)
        })+
    };
}

portable! {
    /// The sine of an angle in radians.
    sin(angle) = sinf;
    /// The cosine of an angle in radians.
    cos(angle) = cosf;
    /// The tangent of an angle in radians.
    tan(angle) = tanf;
    /// The angle, in radians, whose sine is `x`.
    asin(x) = asinf;
    /// The angle, in radians, whose cosine is `x`.
    acos(x) = acosf;
    /// The angle of the vector (`x`, `y`), from −π to π.
    atan2(y, x) = atan2f;
    /// e to the power `x`.
    exp(x) = expf;
    /// The natural logarithm.
    ln(x) = logf;
    /// `base` to the power `exponent`.
    pow(base, exponent) = powf;
}
