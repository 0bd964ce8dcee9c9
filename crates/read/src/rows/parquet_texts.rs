//! The cells of a Parquet column of text, with one page in memory at a time.
//!
//! A page often holds a thousand judgments. The library's own reader keeps the dictionary and the
//! last page while it unpacks the next, so here each page gets a reader to itself.

use std::collections::VecDeque;

use parquet::basic::Encoding;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::RowGroupReader;

pub(super) struct Texts<'a> {
    group: &'a dyn RowGroupReader,
    column: usize,
    pages: Box<dyn PageReader>,
    cells: VecDeque<Option<ByteArray>>,
}

impl<'a> Texts<'a> {
    pub fn new(group: &'a dyn RowGroupReader, column: usize) -> Result<Self> {
        let pages = group.get_column_page_reader(column)?;
        Ok(Self { group, column, pages, cells: VecDeque::new() })
    }

    /// The next row's text. A null is empty.
    pub fn next_cell(&mut self) -> Result<Vec<u8>> {
        loop {
            match self.cells.pop_front() {
                Some(cell) => return Ok(cell.map(|text| text.data().to_vec()).unwrap_or_default()),
                None => self.read_page()?,
            }
        }
    }

    fn read_page(&mut self) -> Result<()> {
        let ended = || ParquetError::EOF("the text column ends early".into());
        let mut next = || self.pages.get_next_page()?.ok_or_else(ended);
        let mut pages = VecDeque::from([next()?]);
        if pages[0].is_dictionary_page() {
            pages.push_back(next()?);
        } else if matches!(
            pages[0].encoding(),
            Encoding::RLE_DICTIONARY | Encoding::PLAIN_DICTIONARY
        ) {
            // Seldom needed: a page of indices holds thousands of rows.
            let first = self.group.get_column_page_reader(self.column)?.get_next_page()?;
            pages.push_front(first.ok_or_else(ended)?);
        }
        let descriptor = self.group.metadata().column(self.column).column_descr_ptr();
        let present = descriptor.max_def_level();
        let mut reader = ColumnReaderImpl::<ByteArrayType>::new(descriptor, Box::new(Pages(pages)));
        let (mut levels, mut texts) = (Vec::new(), Vec::new());
        let (rows, ..) = reader.read_records(usize::MAX, Some(&mut levels), None, &mut texts)?;
        levels.resize(rows, present);
        let mut texts = texts.into_iter();
        self.cells
            .extend(levels.into_iter().map(|level| (level == present).then(|| texts.next())?));
        Ok(())
    }
}

struct Pages(VecDeque<Page>);

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Result<Page>> {
        self.0.pop_front().map(Ok)
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        self.next().transpose()
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        Ok(self.0.front().map(|page| PageMetadata {
            num_rows: None,
            num_levels: Some(page.num_values() as usize),
            is_dict: page.is_dictionary_page(),
        }))
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.get_next_page().map(drop)
    }
}
