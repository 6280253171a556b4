//! The pages of the side panel.

/// A page of the side panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    /// The list of keys.
    #[default]
    Keys,
    /// What drew a pixel.
    Pick,
    /// Other ways to see the frame.
    Views,
    /// The game's state.
    State,
    /// The game's `tweak!` literals.
    Tweaks,
    /// Where the time goes.
    Profile,
    /// The game's log.
    Console,
}

impl Tab {
    /// Every tab, from the left.
    pub const ALL: [Self; 7] =
        [Self::Keys, Self::Pick, Self::Views, Self::State, Self::Tweaks, Self::Profile, Self::Console];

    /// The word on the tab.
    pub fn name(self) -> &'static str {
        ["Keys", "Pick", "Views", "State", "Tweaks", "Profile", "Log"][self as usize]
    }

    /// The tab to its right, going round.
    pub(crate) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}
