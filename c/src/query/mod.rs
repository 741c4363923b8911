//! What every query shares: its filter, and the calling of its callback.

mod cast;
mod explosion;
mod overlap;

use core::ffi::c_void;

use engine::QueryFilter;

use crate::handles::bsBodyId;
use crate::raw::Mut;
use crate::result::Outcome;
use crate::result::bsResult::BS_ERROR_NULL;
use crate::values::{Bool, Cookie};

/// Which shapes a query finds. Start with bsDefaultQueryFilter.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsQueryFilter {
    /// A body to leave out, such as the one that looks or shoots.
    pub ignored_body: bsBodyId,
    /// Unless this is 0, the default, it finds only shapes whose mask meets these categories.
    pub category_bits: u16,
    /// It finds only shapes in one of these categories; all by default.
    pub mask_bits: u16,
    /// It leaves out the shapes of this group, unless that is 0.
    pub group: u16,
    /// True by default.
    pub find_solids: Bool,
    /// False by default.
    pub find_sensors: Bool,
    /// True by default.
    pub find_one_way: Bool,
    pub reserved: [u32; 2],
    pub cookie: Cookie,
}

/// The filter that finds every solid shape, and no sensor.
#[unsafe(no_mangle)]
pub extern "C" fn bsDefaultQueryFilter() -> bsQueryFilter {
    bsQueryFilter {
        ignored_body: bsBodyId::default(),
        category_bits: 0,
        mask_bits: u16::MAX,
        group: 0,
        find_solids: Bool::TRUE,
        find_sensors: Bool::FALSE,
        find_one_way: Bool::TRUE,
        reserved: [0; 2],
        cookie: Cookie::VALID,
    }
}

impl bsQueryFilter {
    #[inline(never)]
    fn for_engine(&self) -> Outcome<QueryFilter> {
        self.cookie.check()?;
        let filter = QueryFilter::new()
            .ignoring(self.ignored_body.into())
            .mask(self.mask_bits)
            .group(self.group)
            .solids(self.find_solids.get()?)
            .sensors(self.find_sensors.get()?)
            .one_way(self.find_one_way.get()?);
        Ok(if self.category_bits == 0 { filter } else { filter.category(self.category_bits) })
    }
}

/// Hands each result to a callback, until that returns false.
pub fn visit<T>(
    results: impl Iterator<Item: Into<T>>,
    callback: Option<extern "C" fn(&T, Mut<c_void>) -> Bool>,
    context: Mut<c_void>,
) -> Outcome {
    let callback = callback.ok_or(BS_ERROR_NULL)?;
    for result in results {
        if !callback(&result.into(), context).get()? {
            break;
        }
    }
    Ok(())
}
