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
    /// A double has played its links.
    pub is_proven: bool,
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
    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.direct.iter().chain(&self.floods).flatten()
    }

    pub fn is_proven(&self) -> bool {
        self.findings().all(|finding| finding.is_proven)
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.findings().flat_map(|finding| &finding.links)
    }
}
