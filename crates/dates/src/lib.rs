//! Reads dates as Indian courts write them, and lists a judgment's events in order.
//!
//! ```
//! use peshkar_dates::Date;
//!
//! let (date, length) = Date::read("4th March, 2021, at noon").unwrap();
//! assert_eq!((date.to_string().as_str(), length), ("2021-03-04", 15));
//! ```

mod cited;
mod cues;
mod cursor;
mod date;
mod list;
mod mention;
mod subject;

pub use date::Date;
pub use list::{Event, list_of_dates};
