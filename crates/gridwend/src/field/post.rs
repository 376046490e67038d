//! Letters between threads that work until none has anything left to do.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::Result;

pub(super) struct Post<T> {
    /// `None` only wakes a thread.
    senders: Vec<Sender<Option<T>>>,
    /// Threads at work, and letters on their way.
    unfinished: AtomicUsize,
    closed: AtomicBool,
}

impl<T> Post<T> {
    pub fn new(threads: usize) -> (Self, Vec<Receiver<Option<T>>>) {
        let (senders, receivers) = (0..threads).map(|_| mpsc::channel()).unzip();
        (Self { senders, unfinished: threads.into(), closed: false.into() }, receivers)
    }

    fn close(&self) {
        if !self.closed.swap(true, SeqCst) {
            self.senders.iter().for_each(|sender| drop(sender.send(None)));
        }
    }
}

/// One thread's end. Dropping it closes the post, so a thread that fails stops the others.
pub(super) struct Mailbox<'a, T> {
    post: &'a Post<T>,
    receiver: Receiver<Option<T>>,
}

impl<'a, T> Mailbox<'a, T> {
    pub fn new(post: &'a Post<T>, receiver: Receiver<Option<T>>) -> Self {
        Self { post, receiver }
    }

    pub fn send(&self, to: usize, letter: T) {
        self.post.unfinished.fetch_add(1, SeqCst);
        // Only a thread that has stopped takes no letters, and then all are about to.
        drop(self.post.senders[to].send(Some(letter)));
    }

    /// A letter, if one has come.
    #[inline]
    pub fn check(&self) -> Option<T> {
        let letter = self.receiver.try_recv().ok()??;
        self.post.unfinished.fetch_sub(1, SeqCst);
        Some(letter)
    }

    /// For a thread with nothing to do: the next letter, or none if the post has closed.
    pub fn wait(&self, meanwhile: impl Fn() -> Result<()>) -> Result<Option<T>> {
        if self.post.unfinished.fetch_sub(1, SeqCst) == 1 {
            self.post.close();
        }
        while !self.is_closed() {
            match self.receiver.recv_timeout(Duration::from_millis(5)) {
                // The letter's count passes to this thread, which is at work again.
                Ok(letter) => return Ok(letter),
                Err(_) => meanwhile()?,
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn is_closed(&self) -> bool {
        self.post.closed.load(SeqCst)
    }
}

impl<T> Drop for Mailbox<'_, T> {
    fn drop(&mut self) {
        self.post.close();
    }
}
