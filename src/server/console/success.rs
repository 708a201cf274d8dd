//! What a page says after an action has succeeded.

/// It travels in the address, so it is a name and never free text.
#[derive(Clone, Copy, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum SuccessMessage {
    Published,
    Promoted,
    Deprecated,
    Marked,
    Restored,
    RolledBack,
    AlreadyPublished,
    Archived,
    Unarchived,
    Pinned,
    Unpinned,
    Noted,
    Supported,
    SupportEnded,
}

impl SuccessMessage {
    pub fn message(self) -> &'static str {
        match self {
            Self::Published => "The version was published.",
            Self::AlreadyPublished => {
                "Already published: that form was sent, and made this version."
            }
            Self::RolledBack => "The module was rolled back to this version.",
            Self::Promoted => "The version was promoted.",
            Self::Deprecated => "The version was deprecated.",
            Self::Marked => "The version was marked Defective.",
            Self::Restored => "The version was restored.",
            Self::Archived => "The module was archived.",
            Self::Unarchived => "The module was unarchived.",
            Self::Pinned => "The environment was pinned.",
            Self::Unpinned => "The pin was removed.",
            Self::Supported => "The line is supported.",
            Self::SupportEnded => "The support of the line has ended.",
            Self::Noted => "The note was added.",
        }
    }
}
