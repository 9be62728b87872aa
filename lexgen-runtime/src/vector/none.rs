//! Stands for the native levels where there are none.

use super::Job;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Native {}

impl Native {
    pub fn available() -> impl Iterator<Item = Self> {
        core::iter::empty()
    }

    pub fn best() -> Option<Self> {
        None
    }

    pub fn name(self) -> &'static str {
        match self {}
    }

    pub fn run<J: Job>(self, _: J) -> J::Output {
        match self {}
    }
}
