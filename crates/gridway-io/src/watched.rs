//! Lets a call be cancelled while it reads or writes a stream.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use gridway_core::progress;

/// A stream that fails once the call is cancelled. `read_failed` and `write_failed` unwrap that error.
pub(crate) struct Watched<S>(pub S);

/// Repeats a step that a signal interrupts, unless the signal was meant to cancel the call.
fn resumed<T>(mut step: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match step() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                progress::check().map_err(io::Error::other)?;
            }
            result => return result,
        }
    }
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = resumed(|| self.0.read(out))?;
        progress::advance(len).map_err(io::Error::other)?;
        Ok(len)
    }
}

impl<S: Seek> Seek for Watched<S> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// It belongs under a large buffer, since each write asks the listener.
impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::check().map_err(io::Error::other)?;
        resumed(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Append,
}

/// Opening a named pipe waits for its other end, and the standard library waits on through any signal.
pub(crate) fn open(path: &Path, access: Access) -> io::Result<File> {
    #[cfg(all(target_os = "linux", feature = "files"))]
    if path.metadata().is_ok_and(|it| std::os::unix::fs::FileTypeExt::is_fifo(&it.file_type())) {
        use rustix::fs::{Mode, OFlags};
        let flags = OFlags::CLOEXEC | if access == Access::Read { OFlags::RDONLY } else { OFlags::WRONLY };
        return resumed(|| Ok(rustix::fs::open(path, flags, Mode::empty())?.into()));
    }
    File::options().read(access == Access::Read).append(access == Access::Append).open(path)
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use gridway_core::ErrorKind;

    use super::*;
    use crate::store::read_failed;

    /// Is interrupted so many times, and then ends.
    struct Signalled(usize);

    impl Read for Signalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            let Some(left) = self.0.checked_sub(1) else { return Ok(0) };
            self.0 = left;
            Err(io::ErrorKind::Interrupted.into())
        }
    }

    #[test]
    fn a_signal_ends_a_read_only_if_it_cancels_the_call() {
        let read = || Watched(Signalled(3)).read(&mut [0]).map_err(read_failed).map_err(|it| it.kind());
        assert_eq!(progress::watch(|_| ControlFlow::Continue(()), || Ok(read())).unwrap(), Ok(0));
        let mut seen = None;
        let _ = progress::watch(|_| ControlFlow::Break(()), || Ok(seen.replace(read())));
        assert_eq!(seen, Some(Err(ErrorKind::Cancelled)));
    }
}
