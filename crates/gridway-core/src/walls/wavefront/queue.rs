//! A list that is pushed to without a branch.

/// Patches that wait for a visit. There is always room for four more, so a push needs no branch.
#[derive(Default)]
pub(super) struct Queue {
    /// The numbers of the patches, and the room after them.
    pub patches: Vec<u32>,
    /// How many of `patches` wait.
    pub len: usize,
}

impl Queue {
    /// Stores the patch in any case, and counts it only if it is wanted.
    #[inline(always)]
    pub fn push_if(&mut self, patch: u32, wanted: bool) {
        self.patches[self.len] = patch;
        self.len += usize::from(wanted);
    }

    /// Pushes the patches whose flags hold `wanted`.
    #[inline(always)]
    pub fn push_each(&mut self, patches: [u32; 4], flags: [u32; 4], wanted: u32) {
        let room = &mut self.patches[self.len..self.len + 4];
        let mut added = 0;
        for (patch, flags) in patches.into_iter().zip(flags) {
            room[added % 4] = patch;
            added += usize::from(flags & wanted != 0);
        }
        self.len += added;
    }
}
