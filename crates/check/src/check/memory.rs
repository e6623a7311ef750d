//! Copies a slice, a string or an array to the place that its case has chosen.

#![allow(
    unsafe_code,
    reason = "safe Rust cannot put a value at a chosen address"
)]

use std::alloc::{self, Layout};
use std::borrow::BorrowMut;
use std::cell::OnceCell;
use std::{any, mem, ptr};

use super::placement::{BLOCK, Place};

/// So many bytes after a copy have a fixed value, so that a read past its end goes wrong in the same way each time. Miri
/// and AddressSanitizer catch such a read only if nothing follows.
const MARGIN: usize = if cfg!(any(miri, fuzzing)) { 0 } else { BLOCK };
const FILLER: u8 = 0xa5;

/// Whether a `&T` is given a place. Copying the bytes of a type that owns something would not copy the value.
pub fn is_placed<T: ?Sized>() -> bool {
    let is_slice = size_of::<&T>() > size_of::<usize>();
    !mem::needs_drop::<T>() && (is_slice || any::type_name::<T>().starts_with('['))
}

enum Memory {
    Heap(*mut u8, Layout),
    #[cfg(isolation)]
    Guarded(#[expect(dead_code, reason = "it is only kept mapped")] pages::Pages),
}

impl Drop for Memory {
    fn drop(&mut self) {
        #[cfg_attr(not(isolation), expect(irrefutable_let_patterns))]
        if let Self::Heap(start, layout) = *self {
            // SAFETY: It was allocated with this layout.
            unsafe { alloc::dealloc(start, layout) }
        }
    }
}

/// Memory, and the address in it at which a value with `layout` has `place`.
fn reserve(layout: Layout, place: Place) -> Option<(Memory, *mut u8)> {
    let offset = match place {
        Place::Offset(bytes) => usize::from(bytes) / layout.align() * layout.align(),
        #[cfg(isolation)]
        _ => {
            let pages = pages::Pages::with_room_for(layout.size())?;
            let start = pages.address(layout.size(), place == Place::BeforeGuard);
            return Some((Memory::Guarded(pages), start));
        }
        #[cfg(not(isolation))]
        _ => 0,
    };
    let size = (offset + layout.size() + MARGIN).max(1);
    let whole = Layout::from_size_align(size, layout.align().max(BLOCK)).ok()?;
    // SAFETY: The size is not 0, and only the bytes of the allocation are written.
    unsafe {
        let start = ptr::NonNull::new(alloc::alloc(whole))?.as_ptr();
        start.write_bytes(FILLER, size);
        Some((Memory::Heap(start, whole), start.add(offset)))
    }
}

/// The bytes of a value, at another address.
struct Copied {
    _memory: Memory,
    start: *mut u8,
    layout: Layout,
}

impl Copied {
    fn of<T: ?Sized>(value: &T, place: Place) -> Option<Self> {
        let layout = Layout::for_value(value);
        let (_memory, start) = is_placed::<T>().then(|| reserve(layout, place))??;
        // SAFETY: There is room for that many bytes at `start`, in memory of its own.
        unsafe { start.copy_from_nonoverlapping(ptr::from_ref(value).cast(), layout.size()) };
        let copied = Self {
            _memory,
            start,
            layout,
        };
        start
            .addr()
            .is_multiple_of(layout.align())
            .then_some(copied)
    }

    /// A pointer to the copy, with the length that `original` has.
    fn pointer<T: ?Sized>(&self, original: &T) -> *mut T {
        let mut pointer = ptr::from_ref(original).cast_mut();
        // SAFETY: A pointer has at least one word. The assertion checks that the first is the address.
        unsafe { (&raw mut pointer).cast::<*mut u8>().write(self.start) };
        assert!(pointer.cast() == self.start);
        pointer
    }
}

/// Holds one argument that is lent by `&`. Both functions get the same copy, so that pointers into it compare.
pub struct SharedCopy {
    place: Place,
    /// With the address of its original.
    copy: OnceCell<Option<(usize, Copied)>>,
}

impl SharedCopy {
    pub fn at(place: Place) -> Self {
        Self {
            place,
            copy: OnceCell::new(),
        }
    }

    pub fn lend<'a, T: ?Sized>(&'a self, value: &'a T) -> &'a T {
        if !is_placed::<T>() {
            return value;
        }
        let address = ptr::from_ref(value).addr();
        let copy = || Some((address, Copied::of(value, self.place)?));
        match self.copy.get_or_init(copy) {
            Some((from, copy)) if (*from, copy.layout) == (address, Layout::for_value(value)) => {
                // SAFETY: These are the bytes of `value`, which owns nothing. They are aligned and live as long as `self`.
                unsafe { &*copy.pointer(value) }
            }
            _ => value,
        }
    }
}

/// Holds one function's own value of an argument that is lent as `&mut T`.
pub struct ExclusiveCopy<O, T: ?Sized> {
    owner: O,
    copy: Option<(Copied, *mut T)>,
}

impl<O: BorrowMut<T>, T: ?Sized> ExclusiveCopy<O, T> {
    pub fn at(owner: O, place: Place) -> Self {
        let value: &T = owner.borrow();
        let copy = Copied::of(value, place).map(|copy| {
            let pointer = copy.pointer(value);
            (copy, pointer)
        });
        Self { owner, copy }
    }

    pub fn lend(&mut self) -> &mut T {
        match self.copy {
            // SAFETY: The value has moved to the copy, which lives as long as `self`, until `into_owner` moves it back.
            Some((_, pointer)) => unsafe { &mut *pointer },
            None => self.owner.borrow_mut(),
        }
    }

    pub fn into_owner(mut self) -> O {
        if let Some((copy, _)) = &self.copy {
            let value: &mut T = self.owner.borrow_mut();
            assert!(Layout::for_value(value) == copy.layout);
            // SAFETY: Both are a `T` of this size, and what is overwritten needs no drop.
            unsafe { (copy.start).copy_to(ptr::from_mut(value).cast(), copy.layout.size()) };
        }
        self.owner
    }
}

#[cfg(isolation)]
mod pages {
    use std::cell::RefCell;
    use std::ptr;

    use rustix::mm::{MapFlags, MprotectFlags, ProtFlags, mmap_anonymous, mprotect, munmap};
    use rustix::param::page_size;

    use super::{FILLER, MARGIN};

    thread_local! {
        /// Mapping pages takes as long as a hundred cases, so they are used again.
        static UNUSED: RefCell<Vec<Mapping>> = const { RefCell::new(Vec::new()) };
    }

    /// `room` readable bytes from `start`, between two unreadable pages.
    struct Mapping {
        start: *mut u8,
        room: usize,
    }

    impl Mapping {
        fn new(size: usize) -> Option<Self> {
            let (page, room) = (page_size(), size.next_power_of_two().max(1 << 16));
            let (none, private) = (ProtFlags::empty(), MapFlags::PRIVATE);
            // SAFETY: The mapping is new, and only pages inside it are opened.
            unsafe {
                let whole = mmap_anonymous(ptr::null_mut(), room + 2 * page, none, private).ok()?;
                let start = whole.cast::<u8>().add(page);
                let mapping = Self { start, room };
                mprotect(
                    start.cast(),
                    room,
                    MprotectFlags::READ | MprotectFlags::WRITE,
                )
                .ok()?;
                Some(mapping)
            }
        }
    }

    impl Drop for Mapping {
        fn drop(&mut self) {
            let page = page_size();
            // SAFETY: This is the whole mapping, and nothing points into it any more.
            let _ = unsafe { munmap(self.start.sub(page).cast(), self.room + 2 * page) };
        }
    }

    pub struct Pages(Option<Mapping>);

    impl Pages {
        pub fn with_room_for(size: usize) -> Option<Self> {
            let size = size + MARGIN;
            let unused = UNUSED.with_borrow_mut(Vec::pop);
            let fit = unused.filter(|mapping| mapping.room >= size);
            Some(Self(Some(fit.or_else(|| Mapping::new(size))?)))
        }

        /// Where `size` bytes start if they touch the unreadable page after them, or else the one before them.
        pub fn address(&self, size: usize, is_at_end: bool) -> *mut u8 {
            let Mapping { start, room } = *self.0.as_ref().expect("only `drop` takes it");
            let (offset, margin) = match is_at_end {
                true => (room - size, room - size - MARGIN),
                false => (0, size),
            };
            // SAFETY: `with_room_for` has left room for the value and the margin.
            unsafe {
                start.add(margin).write_bytes(FILLER, MARGIN);
                start.add(offset)
            }
        }
    }

    impl Drop for Pages {
        fn drop(&mut self) {
            UNUSED.with_borrow_mut(|unused| unused.extend(self.0.take()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_has_its_place_and_its_value_and_keeps_its_alignment() {
        let numbers = [1u32, 2, 3];
        for (offset, address) in [(0, 0), (3, 0), (5, 4), (63, 60)] {
            let copy = SharedCopy::at(Place::Offset(offset));
            let placed = copy.lend(&numbers[..]);
            assert_eq!(
                (placed, placed.as_ptr().addr() % 64),
                (&numbers[..], address)
            );
            assert!(ptr::eq(placed, copy.lend(&numbers[..])));
        }
        let owners = [String::from("a")];
        let copy = SharedCopy::at(Place::Offset(8));
        assert!(ptr::eq(copy.lend(&owners[..]), &owners[..]));
    }

    #[test]
    fn a_change_to_a_copy_reaches_its_owner() {
        for place in [Place::Offset(7), Place::BeforeGuard, Place::AfterGuard] {
            for length in [0, 5, 100_000] {
                let mut copy = ExclusiveCopy::<_, [u8]>::at(vec![0u8; length], place);
                copy.lend().fill(9);
                let range = copy.lend().as_ptr_range();
                if cfg!(isolation) && place == Place::BeforeGuard {
                    assert_eq!(range.end.addr() % 4096, 0);
                }
                assert_eq!(copy.into_owner(), vec![9; length]);
            }
        }
    }
}
