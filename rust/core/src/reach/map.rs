//! What a bake has found.

use super::chart::Bounds;
use super::link::Link;
use super::surface::Surfaces;

/// The result of one search from one surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub links: Vec<Link>,
    /// A change outside these bounds cannot change it.
    pub depends_on: Bounds,
    /// The surfaces that a flood was looking for.
    pub wanted: Vec<usize>,
}

#[derive(Clone, Default)]
pub struct Map {
    pub surfaces: Surfaces,
    /// These two are by surface, and `None` where the search is still to be made.
    pub(crate) direct: Vec<Option<Finding>>,
    pub(crate) floods: Vec<Option<Finding>>,
    /// Of the level that it was baked for.
    pub digest: u32,
}

impl Map {
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.direct.iter().chain(&self.floods).flatten().flat_map(|finding| &finding.links)
    }
}
