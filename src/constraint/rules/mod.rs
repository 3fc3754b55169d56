//! The built-in rules, one file each.

mod adjacency;
mod cage;
mod given;
mod inequality;
mod marks;
mod region;
mod towers;

pub use adjacency::Adjacency;
pub use given::Given;
pub use inequality::Inequality;
pub use marks::Marks;
pub use region::Region;
pub(crate) use region::RegionKind;
pub use towers::Towers;
