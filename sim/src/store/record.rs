//! What a column's rows look like, so that tools can name every field without knowing its type.

use bytemuck::Pod;
use serde::{Deserialize, Serialize};

use crate::rules::{AbilityId, ControllerId, EffectId, PlayerId};
use crate::{Entity, Fx, Pcg32, Vec2};

/// A row of a column: plain data that can list its fields. Write structs with [`record!`](crate::record).
pub trait Record: Pod + PartialEq + Send + Sync {
    /// Appends this type's fields, as they lie at `offset` under `name`.
    fn describe(name: &str, offset: usize, fields: &mut Vec<Field>);
}

/// A column's name and layout.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ColumnInfo {
    /// Unique in the state. An attribute's Base column has the attribute's name.
    pub name: String,
    /// What its rows stand for.
    pub rows: Rows,
    /// Every byte of a row, in order.
    pub fields: Vec<Field>,
}

/// What a column's rows stand for. A row past a column's end reads as zero.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rows {
    /// Whatever the column's writer means by them.
    Free,
    /// Row `n` belongs to the entity with index `n`.
    PerEntity,
    /// Each row belongs to the entity in its `owner` field, in `order`; 0 there marks a spare row.
    Owned,
    /// Row `n` continues row `n` of the column with this name.
    Beside(String),
}

/// One value in a row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// Empty if the row is this one value.
    pub name: String,
    /// Bytes from the row's start.
    pub offset: u32,
    /// How to read it.
    pub kind: FieldType,
}

/// How to read a field. An id of all ones means none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is the Rust type of that name")]
pub enum FieldType {
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    Fx,
    Vec2,
    Entity,
    AbilityId,
    EffectId,
    ControllerId,
    PlayerId,
}

impl FieldType {
    /// In bytes.
    pub const fn size(self) -> usize {
        match self {
            Self::U8 | Self::I8 | Self::PlayerId => 1,
            Self::U16 | Self::I16 | Self::AbilityId | Self::EffectId | Self::ControllerId => 2,
            Self::U32 | Self::I32 => 4,
            Self::U64 | Self::I64 | Self::Fx | Self::Entity => 8,
            Self::Vec2 => 16,
        }
    }
}

impl ColumnInfo {
    pub(crate) fn of<T: Record>(name: &str, rows: Rows) -> Self {
        let mut fields = Vec::new();
        T::describe("", 0, &mut fields);
        let info = Self { name: name.to_owned(), rows, fields };
        assert!(info.is_sound() && info.row_bytes() == size_of::<T>(), "`{name}` hides a field");
        info
    }

    /// The size of a row.
    pub fn row_bytes(&self) -> usize {
        self.fields.iter().map(|field| field.kind.size()).sum()
    }

    /// Whether there are fields, and they lie end to end.
    pub(crate) fn is_sound(&self) -> bool {
        let end = self.fields.iter().try_fold(0, |end, field| {
            (field.offset as usize == end).then(|| end + field.kind.size())
        });
        end.is_some_and(|end| end > 0)
    }
}

impl Field {
    /// The name of a field inside another.
    pub fn nested_name(outer: &str, inner: &str) -> String {
        if outer.is_empty() { inner.to_owned() } else { format!("{outer}.{inner}") }
    }
}

macro_rules! scalar_records {
    ($($scalar:ty => $kind:ident),*) => {$(
        impl Record for $scalar {
            fn describe(name: &str, offset: usize, fields: &mut Vec<Field>) {
                let (name, offset) = (name.to_owned(), offset as u32);
                fields.push(Field { name, offset, kind: FieldType::$kind });
            }
        }
    )*};
}

scalar_records!(u8 => U8, u16 => U16, u32 => U32, u64 => U64, i8 => I8, i16 => I16, i32 => I32, i64 => I64);
scalar_records!(Fx => Fx, Vec2 => Vec2, Entity => Entity, PlayerId => PlayerId);
scalar_records!(AbilityId => AbilityId, EffectId => EffectId, ControllerId => ControllerId);

impl<T: Record, const N: usize> Record for [T; N] {
    fn describe(name: &str, offset: usize, fields: &mut Vec<Field>) {
        for at in 0..N {
            T::describe(&format!("{name}[{at}]"), offset + at * size_of::<T>(), fields);
        }
    }
}

impl Record for Pcg32 {
    fn describe(name: &str, offset: usize, fields: &mut Vec<Field>) {
        for (at, part) in ["state", "increment", "draws"].into_iter().enumerate() {
            u64::describe(&Field::nested_name(name, part), offset + at * 8, fields);
        }
    }
}

/// Declares a struct that can be a column's row. It does not compile if there is padding between
/// the fields, so put the widest first and fill any gap with a field.
///
/// ```
/// tercio_sim::record! {
///     /// A unit's nerve.
///     pub struct Morale {
///         pub level: tercio_sim::Fx,
///         pub shaken_until: u32,
///         pub routs: u32,
///     }
/// }
/// ```
#[macro_export]
macro_rules! record {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[derive($crate::bytemuck::Pod, $crate::bytemuck::Zeroable)]
        #[bytemuck(crate = "::tercio_sim::bytemuck")]
        #[repr(C)]
        $vis struct $name {
            $($(#[$field_meta])* $field_vis $field: $type),*
        }

        impl $crate::store::Record for $name {
            fn describe(name: &str, offset: usize, fields: &mut Vec<$crate::store::Field>) {
                $(<$type as $crate::store::Record>::describe(
                    &$crate::store::Field::nested_name(name, stringify!($field)),
                    offset + ::std::mem::offset_of!($name, $field),
                    fields,
                );)*
            }
        }
    };
}
