//! Is this the same name? Indian names are spelt in many ways in English, shortened to initials
//! and wrapped in titles.
//!
//! ```
//! use peshkar_law::names::{self, Likeness, Party, PersonName};
//!
//! let (full, short) = (PersonName::new("Smt. Meera K. Rao"), PersonName::new("MIRA RAO"));
//! assert_eq!(full.likeness(&short), Likeness::Shortened);
//! assert_eq!(Party::new("M/s. Tara Mills Pvt. Ltd. & Ors.").key(), Party::new("TARA MILLS").key());
//! assert_eq!(names::without_titles("Hon'ble Mr. Justice A.B. Menon"), "A.B. Menon");
//! assert_eq!(names::judge("A.B.MENON, J.", None), "A. B. Menon");
//! ```

mod judge;
mod party;
mod people;
mod person;
mod printed;

pub use judge::judge;
pub use party::Party;
pub use people::{PERSON_LABELS, people};
pub use person::{PersonName, Roll};
pub use printed::{BODIES, Likeness, OTHERS, is_body, without_titles};
