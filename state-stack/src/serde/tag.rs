//! The number that stands for a state in format version 2.

/// The top bit is set, which no index has. Then come 26 bits of a hash of the name, and the shape.
#[derive(Clone, Copy)]
pub(super) struct Tag(pub(super) u32);

const MARK: u32 = 1 << 31;
const SHAPE_BITS: u32 = 5;

/// How many fields a state has, modulo 16, and whether they are those of a struct that it wraps.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape(u32);

impl Shape {
    pub(super) fn of_variant(fields: usize) -> Self {
        Self((fields % 16) as u32)
    }

    pub(super) fn of_wrapped_struct(fields: usize) -> Self {
        Self(16 | (fields % 16) as u32)
    }

    pub(super) fn is_wrapped(self) -> bool {
        self.0 >= 16
    }
}

impl Tag {
    /// The hash is FNV-1a.
    pub(super) fn new(name: &str, shape: Shape) -> Self {
        let hash = name
            .bytes()
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        Self(MARK | (hash >> SHAPE_BITS << SHAPE_BITS) | shape.0)
    }

    /// `None` for an index, as version 1 has.
    pub(super) fn read(number: u64) -> Option<Self> {
        u32::try_from(number).ok().filter(|number| number & MARK != 0).map(Self)
    }

    pub(super) fn shape(self) -> Shape {
        Shape(self.0 % (1 << SHAPE_BITS))
    }

    pub(super) fn is_for(self, name: &str) -> bool {
        Self::new(name, self.shape()).0 == self.0
    }
}

/// The variants under which a frame is stored: as the format would store it, or described. Their
/// numbers are no index, since the top bit is set, and a state has either only by a rare chance.
pub(super) const PLAIN_FRAME: (u32, &str) = (u32::MAX - 1, "__call");
pub(super) const DESCRIBED_FRAME: (u32, &str) = (u32::MAX, "__described_call");
