//! Asks the loader where a library is.
#![allow(unsafe_code)]

use libc::{c_int, c_void};
use std::ffi::{CStr, OsStr};
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// A game's library, as it lies in memory.
pub(super) struct Library {
    pub path: PathBuf,
    pub base: usize,
    /// Its instructions, from the start of a page.
    pub text: Range<usize>,
}

impl Library {
    /// The library that holds the instruction at `address`, unless the program itself does.
    pub(super) fn around(address: usize) -> Option<Self> {
        type Search = (usize, Option<Library>);
        unsafe extern "C" fn visit(info: *mut libc::dl_phdr_info, _: usize, search: *mut c_void) -> c_int {
            // SAFETY: the loader describes one object, and passes our `Search` along.
            let (info, (address, found)) = unsafe { (&*info, &mut *search.cast::<Search>()) };
            // SAFETY: the description's name and headers are valid during this call.
            let (name, headers) = unsafe {
                (CStr::from_ptr(info.dlpi_name), std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into()))
            };
            // SAFETY: it takes no pointers.
            let (base, page) = (info.dlpi_addr as usize, unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize);
            for header in headers.iter().filter(|header| header.p_type == libc::PT_LOAD && !name.is_empty()) {
                let start = base + header.p_vaddr as usize;
                let end = start + header.p_memsz as usize;
                if (start..end).contains(address) {
                    let path = OsStr::from_bytes(name.to_bytes()).into();
                    *found = Some(Library { path, base, text: start / page * page..end });
                }
            }
            c_int::from(found.is_some())
        }
        let mut search: Search = (address, None);
        // SAFETY: `visit` takes its last argument for a `Search`.
        unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut search).cast()) };
        search.1
    }
}
