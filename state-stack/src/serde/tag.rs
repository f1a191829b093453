//! The number that stands for a state in format version 2.

pub(super) type Names = &'static [&'static str];

/// The top bit is set, which no index has. Then come 26 bits of a hash of the name, with those of
/// the [`FieldNames`] flipped, and the shape.
#[derive(Clone, Copy)]
pub(super) struct Tag(pub(super) u32);

const MARK: u32 = 1 << 31;
const SHAPE_BITS: u32 = 5;
const FIELD_BITS: u32 = 14;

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

fn fnv_1a(start: u32, text: &str) -> u32 {
    text.bytes().fold(start, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// A hash of the names of a state's fields, in their order. It is 0 if they have none.
#[derive(Clone, Copy, Default)]
pub(super) struct FieldNames(u32);

impl FieldNames {
    pub(super) fn and(self, name: &str) -> Self {
        Self(fnv_1a(fnv_1a(self.0, name), ","))
    }

    pub(super) fn bits(self) -> u32 {
        (self.0 ^ (self.0 >> FIELD_BITS)) % (1 << FIELD_BITS)
    }
}

/// Whether an enum's `Deserialize` has, in the state of this name, fields whose names give these bits.
pub type HasFields = fn(&'static str, u32) -> bool;

impl Tag {
    pub(super) fn new(name: &str, shape: Shape, names: FieldNames) -> Self {
        let hash = (fnv_1a(0x811c_9dc5, name) >> SHAPE_BITS) ^ names.bits();
        Self(MARK | (hash << SHAPE_BITS) | shape.0)
    }

    /// `None` for an index, as version 1 has.
    pub(super) fn read(number: u64) -> Option<Self> {
        u32::try_from(number).ok().filter(|number| number & MARK != 0).map(Self)
    }

    pub(super) fn shape(self) -> Shape {
        Shape(self.0 % (1 << SHAPE_BITS))
    }

    fn flipped_bits(self, name: &str) -> u32 {
        (Self::new(name, self.shape(), FieldNames::default()).0 ^ self.0) >> SHAPE_BITS
    }

    /// Whether this could be the state of that name, with some fields or other.
    pub(super) fn may_be_for(self, name: &str) -> bool {
        self.flipped_bits(name) < 1 << FIELD_BITS
    }

    pub(super) fn is_for(self, name: &'static str, has_fields: HasFields) -> bool {
        let flipped = self.flipped_bits(name);
        flipped == 0 || has_fields(name, flipped)
    }
}

/// The variants under which a frame is stored: as the format would store it, or described. Their
/// numbers are no index, since the top bit is set, and a state has either only by a rare chance.
pub(super) const PLAIN_FRAME: (u32, &str) = (u32::MAX - 1, "__call");
pub(super) const DESCRIBED_FRAME: (u32, &str) = (u32::MAX, "__described_call");
