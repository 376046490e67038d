//! Ctrl-C ends the command at once. This sees that it leaves no half-written file behind.

use std::sync::Once;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

pub fn discard_drafts_first() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        // Without a watcher, the outputs are still safe: only a hidden draft may be left.
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                drop(gridwend::files::discard_drafts(|| emulate_default_handler(signal)));
            }
        });
    });
}
