//! Linux: `libasound`, loaded at run time so that building needs no `-dev` package. PulseAudio and PipeWire answer
//! through it too.
#![allow(unsafe_code)]

use super::{PATIENCE, Shared, absent, gone, lock};
use crate::sound::{RATE, to_16_bits};
use libloading::Library;
use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// The buffer to ask for, in microseconds. It is filled a quarter at a time.
const BUFFER: c_uint = 32_000;

const PLAYBACK: c_int = 0;
const NONBLOCK: c_int = 1;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_INTERLEAVED: c_int = 3;

type Handle = *mut c_void;
type Complaint = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

/// Declares the functions that we use, with the types that `alsa/pcm.h` and `alsa/error.h` give them.
macro_rules! functions {
    ($($name:ident($($argument:ty),*) -> $result:ty;)+) => {
        struct Alsa {
            $($name: unsafe extern "C" fn($($argument),*) -> $result,)+
            _library: Library,
        }

        impl Alsa {
            fn load() -> Result<Self, libloading::Error> {
                // SAFETY: the library is made to be loaded, the types are its headers', and it is kept with them.
                unsafe {
                    let library = Library::new("libasound.so.2")?;
                    Ok(Self { $($name: *library.get(concat!("snd_", stringify!($name)))?,)+ _library: library })
                }
            }
        }
    };
}

functions! {
    lib_error_set_local(Complaint) -> *const c_void;
    strerror(c_int) -> *const c_char;
    pcm_open(*mut Handle, *const c_char, c_int, c_int) -> c_int;
    pcm_set_params(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
    pcm_get_params(Handle, *mut c_ulong, *mut c_ulong) -> c_int;
    pcm_wait(Handle, c_int) -> c_int;
    pcm_writei(Handle, *const c_void, c_ulong) -> c_long;
    pcm_delay(Handle, *mut c_long) -> c_int;
    pcm_recover(Handle, c_int, c_int) -> c_int;
    pcm_close(Handle) -> c_int;
}

pub(super) fn play(feed: &Shared) -> Result<(), String> {
    // Never unloaded, since its plug-ins start threads of their own.
    static ALSA: OnceLock<Option<Alsa>> = OnceLock::new();
    let alsa = ALSA.get_or_init(|| Alsa::load().ok()).as_ref();
    let alsa = alsa.ok_or("libasound.so.2 cannot be loaded; install ALSA's library (libasound2 or alsa-lib)")?;
    hurry_thread();
    let mut pcm = Pcm::open(alsa).map_err(|code| absent(alsa.explain(code)))?;
    let outcome = pcm.pump(feed);
    lock(feed).underruns = pcm.underruns;
    outcome.map_err(|code| gone(alsa.explain(code)))
}

/// Asks to go before the rasterizer and the compiler. Most users may not, and then nothing changes.
fn hurry_thread() {
    // SAFETY: it takes only numbers. On Linux, process 0 is the calling thread alone.
    unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, -11) };
}

impl Alsa {
    fn explain(&self, code: c_int) -> String {
        // SAFETY: it returns a terminated string for any number.
        unsafe { CStr::from_ptr((self.strerror)(code)) }.to_string_lossy().into_owned()
    }
}

/// The open device. Errors are ALSA's: negative `errno` values.
struct Pcm {
    alsa: &'static Alsa,
    handle: Handle,
    /// The frames in one write.
    period: c_ulong,
    underruns: u32,
}

impl Pcm {
    fn open(alsa: &'static Alsa) -> Result<Self, c_int> {
        // With no device, the library would print eight lines about its configuration.
        extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {
        }
        let (mut handle, mut buffer) = (std::ptr::null_mut(), 0);
        // SAFETY: every pointer is to a live value of the right type, and `handle` is used only once it is open.
        unsafe {
            (alsa.lib_error_set_local)(ignore);
            checked((alsa.pcm_open)(&mut handle, c"default".as_ptr(), PLAYBACK, NONBLOCK))?;
            let mut pcm = Self { alsa, handle, period: 0, underruns: 0 };
            checked((alsa.pcm_set_params)(handle, FORMAT_S16, ACCESS_INTERLEAVED, 2, RATE, 1, BUFFER))?;
            checked((alsa.pcm_get_params)(handle, &mut buffer, &mut pcm.period))?;
            Ok(pcm)
        }
    }

    fn pump(&mut self, feed: &Shared) -> Result<(), c_int> {
        let (mut frames, mut samples) = (vec![[0.0; 2]; (self.period as usize).clamp(1, RATE as usize)], Vec::new());
        let (began, period, mut written) = (Instant::now(), duration(frames.len() as c_long), Duration::ZERO);
        loop {
            // Mixing only when there is room keeps a period out of the latency.
            self.wait()?;
            let mut feed = lock(feed);
            if !feed.fill(&mut frames, RATE) {
                return Ok(());
            }
            samples.clear();
            samples.extend(frames.iter().map(|frame| frame.map(to_16_bits)));
            self.write(&samples)?;
            self.delay().into_iter().for_each(|delay| feed.note_delay(delay));

            // ALSA's `null` device is never full, and would have us spin.
            written += period;
            if written > began.elapsed().mul_f32(1.1) + Duration::from_secs(1) {
                std::thread::sleep(period);
            }
        }
    }

    /// Waits until there is room for a period.
    fn wait(&mut self) -> Result<(), c_int> {
        // SAFETY: the device is open.
        match unsafe { (self.alsa.pcm_wait)(self.handle, PATIENCE.as_millis() as c_int) } {
            0 => Err(-libc::ETIMEDOUT),
            code @ ..0 => self.recover(code),
            _ => Ok(()),
        }
    }

    fn write(&mut self, mut frames: &[[i16; 2]]) -> Result<(), c_int> {
        let began = Instant::now();
        while !frames.is_empty() {
            // SAFETY: the device is open, and takes frames of two 16-bit samples.
            let count = unsafe { (self.alsa.pcm_writei)(self.handle, frames.as_ptr().cast(), frames.len() as c_ulong) };
            match count as c_int {
                1.. => frames = &frames[count as usize..],
                _ if began.elapsed() > PATIENCE => return Err(-libc::ETIMEDOUT),
                code if code == 0 || code == -libc::EAGAIN => self.wait()?,
                code => self.recover(code)?,
            }
        }
        Ok(())
    }

    /// Starts again after an underrun, a signal or a suspended machine. Any other error stands.
    fn recover(&mut self, code: c_int) -> Result<(), c_int> {
        self.underruns += u32::from(code == -libc::EPIPE);
        // SAFETY: the device is open.
        checked(unsafe { (self.alsa.pcm_recover)(self.handle, code, 1) })
    }

    /// How long until the last frame written is heard.
    fn delay(&self) -> Option<Duration> {
        let mut frames = 0;
        // SAFETY: the device is open, and `frames` is a place for the answer.
        checked(unsafe { (self.alsa.pcm_delay)(self.handle, &mut frames) }).ok().map(|()| duration(frames))
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.alsa.pcm_close)(self.handle) };
    }
}

fn checked(code: c_int) -> Result<(), c_int> {
    if code < 0 { Err(code) } else { Ok(()) }
}

fn duration(frames: c_long) -> Duration {
    Duration::from_secs_f64(frames.max(0) as f64 / f64::from(RATE))
}
