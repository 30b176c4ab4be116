//! Numbers that index flat tables. Each kind has a type of its own, so that one cannot be taken for another.

/// What a container may be keyed by: a type from `id_type!`, or a plain `u32`.
pub trait Id: Copy + Eq {
    /// The id at `index` of a table.
    fn new(index: usize) -> Self;
    /// Its position in a table.
    fn index(self) -> usize;
}

impl Id for u32 {
    #[inline]
    fn new(index: usize) -> Self {
        index as u32
    }

    #[inline]
    fn index(self) -> usize {
        self as usize
    }
}

/// Declares a 32-bit id that indexes slices and vectors. It is ordered, printed and serialised as its number.
macro_rules! id_type {
    ($(#[$attribute:meta])* pub struct $name:ident;) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        #[repr(transparent)]
        #[serde(transparent)]
        pub struct $name(u32);

        impl $name {
            /// Greater than every id in use, so it can stand for none.
            pub const MAX: Self = Self(u32::MAX);

            /// The id at `index` of a table.
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its position in a table.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// The ids of a table of this length, in order.
            #[inline]
            pub fn below(len: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                (0..len as u32).map(Self)
            }

            /// The ids from 0 on, to zip with a table.
            #[inline]
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                (0..).map(Self)
            }
        }

        impl $crate::collections::ids::Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self::new(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.index()
            }
        }

        impl From<$name> for u32 {
            #[inline]
            fn from(id: $name) -> u32 {
                id.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(out)
            }
        }

        $crate::collections::ids::id_type!(@index $name, [T]);
        $crate::collections::ids::id_type!(@index $name, Vec<T>);
    };
    (@index $name:ident, $table:ty) => {
        impl<T> std::ops::Index<$name> for $table {
            type Output = T;

            #[inline]
            fn index(&self, id: $name) -> &T {
                &self[id.index()]
            }
        }

        impl<T> std::ops::IndexMut<$name> for $table {
            #[inline]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.index()]
            }
        }
    };
}

pub(crate) use id_type;
