//! A body of either dimension.

use std::rc::Rc;

use godot::prelude::*;

use crate::link::Host;
use crate::{three, two};

pub fn as_host(node: Gd<Node>) -> Option<Rc<dyn Host>> {
    let flat = node.try_cast::<two::CoyoteBody>().map(|body| body.bind().host());
    flat.or_else(|node| node.try_cast::<three::CoyoteBody>().map(|body| body.bind().host())).ok()
}
