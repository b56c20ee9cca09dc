//! Lists that seldom hold more than one item.

/// `push` would make room for four at once, which spreads thousands of instances over more memory.
#[inline]
pub(crate) fn push_sparingly<T>(list: &mut Vec<T>, item: T) {
    if list.capacity() == 0 {
        list.reserve_exact(1);
    }
    list.push(item);
}
