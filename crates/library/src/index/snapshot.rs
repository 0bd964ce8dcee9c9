//! The index as one commit left it. Opening it maps files and reads almost nothing.

use std::sync::{Arc, OnceLock};

use tantivy::columnar::{ColumnValues, StrColumn};
use tantivy::postings::SegmentPostings;
use tantivy::schema::IndexRecordOption;
use tantivy::store::StoreReader;
use tantivy::{DocId, DocSet, Index, InvertedIndexReader, SegmentReader, TERMINATED, Term};

use super::schema::{self, NAME_COLUMNS, NUMBER_COLUMNS, Names, Number, TAGS, WORDS};
use super::sheet::Sheet;
use super::terms::Tag;
use crate::card::Card;
use crate::error::{Error, Result, in_index};
use crate::key::Key;
use crate::store::folder::{Folder, INDEX};
use crate::store::pack::{self, Place};

/// A writer may delete a segment between the reading of the list and the opening of its files.
const TRIES: usize = 20;

/// An entry's segment and its number there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Address(pub usize, pub DocId);

pub(crate) struct Snapshot {
    pub folder: Folder,
    pub segments: Vec<Segment>,
}

pub(crate) struct Segment {
    reader: SegmentReader,
    words: Arc<InvertedIndexReader>,
    tags: Arc<InvertedIndexReader>,
    numbers: Vec<Arc<dyn ColumnValues>>,
    store: OnceLock<StoreReader>,
}

impl Snapshot {
    pub fn open(folder: &Folder) -> Result<Self> {
        let mut segments = Ok(Vec::new());
        for _ in 0..if folder.is_made()? { TRIES } else { 0 } {
            segments = open_segments(folder);
            if segments.is_ok() {
                break;
            }
        }
        Ok(Self { folder: folder.clone(), segments: segments? })
    }

    /// The entries that have a tag.
    pub fn tagged(&self, tag: Tag) -> Result<Vec<Address>> {
        self.having_any([tag.term()])
    }

    /// The entries that have any of some terms, in order.
    pub fn having_any(&self, terms: impl IntoIterator<Item = Term>) -> Result<Vec<Address>> {
        let mut found = Vec::new();
        for term in terms {
            for (number, segment) in self.segments.iter().enumerate() {
                segment.each_with(&term, |doc| found.push(Address(number, doc)))?;
            }
        }
        found.sort();
        found.dedup();
        Ok(found)
    }

    pub fn has_tag(&self, Address(segment, doc): Address, tag: Tag) -> Result<bool> {
        let mut postings =
            self.segments[segment].postings(&tag.term(), IndexRecordOption::Basic)?;
        Ok(postings.doc() <= doc && postings.seek(doc) == doc)
    }

    /// How many entries have a term, counting some that were lately corrected twice.
    pub fn frequency(&self, term: &Term) -> Result<u32> {
        self.segments
            .iter()
            .map(|segment| segment.terms_of(term).doc_freq(term).map_err(in_index))
            .sum()
    }

    pub fn address(&self, key: Key) -> Result<Address> {
        self.tagged(Tag::Key(key))?.pop().ok_or_else(|| Error::NotFound(key.to_string()))
    }

    pub fn number(&self, column: Number, Address(segment, doc): Address) -> u64 {
        self.segments[segment].number(column, doc)
    }

    pub fn place(&self, address: Address) -> Place {
        let [pack, offset, length] = [Number::Pack, Number::Offset, Number::Length]
            .map(|column| self.number(column, address));
        Place { pack, offset, length }
    }

    pub fn entries(&self) -> usize {
        self.segments.iter().map(|segment| segment.reader.num_docs() as usize).sum()
    }

    /// How many judgments there are, and their mean length in words.
    pub fn size(&self) -> (usize, f32) {
        let lengths = self.segments.iter().flat_map(Segment::judgments).map(|(_, words)| words);
        let (count, words) = lengths.fold((0, 0), |(count, sum), words| (count + 1, sum + words));
        (count, words as f32 / count.max(1) as f32)
    }

    pub fn sheet(&self, Address(segment, doc): Address) -> Result<Sheet> {
        let segment = &self.segments[segment];
        let store = match segment.store.get() {
            Some(store) => store,
            None => {
                let store = segment.reader.get_store_reader(0).map_err(in_index)?;
                segment.store.get_or_init(|| store)
            }
        };
        Ok(Sheet(store.get_document_bytes(doc)?))
    }

    pub fn card(&self, address: Address) -> Result<Card> {
        self.sheet(address)?.card()
    }

    /// A judgment's text; `None` if it has been removed since the snapshot was opened.
    pub fn text(&self, address: Address) -> Result<Option<String>> {
        pack::text(&self.folder, self.place(address))
    }
}

fn open_segments(folder: &Folder) -> Result<Vec<Segment>> {
    let index = Index::open_in_dir(folder.join(INDEX))?;
    let metas = index.load_metas()?;
    if metas.payload.as_deref() != Some(schema::VERSION) {
        return Err(in_index("it is unfinished, or another version of peshkar made it"));
    }
    let open = |meta| Segment::new(SegmentReader::open(&index.segment(meta))?);
    metas.segments.into_iter().map(open).collect()
}

impl Segment {
    fn new(reader: SegmentReader) -> Result<Self> {
        let column = |name: &&str| Ok(reader.fast_fields().u64(name)?.first_or_default_col(0));
        Ok(Self {
            words: reader.inverted_index(WORDS)?,
            tags: reader.inverted_index(TAGS)?,
            numbers: NUMBER_COLUMNS.iter().map(column).collect::<Result<_>>()?,
            store: OnceLock::new(),
            reader,
        })
    }

    pub fn max_doc(&self) -> usize {
        self.reader.max_doc() as usize
    }

    /// The entries that have a text, each with its length in words.
    pub fn judgments(&self) -> impl Iterator<Item = (DocId, u64)> {
        let has_any = self.numbers[Number::Words as usize].max_value() > 0;
        let docs = (0..if has_any { self.reader.max_doc() } else { 0 })
            .filter(|&doc| !self.reader.is_deleted(doc));
        docs.map(|doc| (doc, self.number(Number::Words, doc))).filter(|&(_, words)| words > 0)
    }

    pub fn number(&self, column: Number, doc: DocId) -> u64 {
        self.numbers[column as usize].get_val(doc)
    }

    /// A column of names, with the name of each ordinal; `None` if no entry has one.
    pub fn names(&self, column: Names) -> Result<Option<(StrColumn, Vec<String>)>> {
        let Some(column) = self.reader.fast_fields().str(NAME_COLUMNS[column as usize])? else {
            return Ok(None);
        };
        let (mut names, mut stream) = (Vec::new(), column.dictionary().stream().map_err(in_index)?);
        while stream.advance() {
            names.push(String::from_utf8_lossy(stream.key()).into_owned());
        }
        drop(stream);
        Ok(Some((column, names)))
    }

    fn terms_of(&self, term: &Term) -> &InvertedIndexReader {
        if term.field() == TAGS { &self.tags } else { &self.words }
    }

    pub fn postings(&self, term: &Term, record: IndexRecordOption) -> Result<SegmentPostings> {
        let postings = self.terms_of(term).read_postings(term, record).map_err(in_index)?;
        Ok(postings.unwrap_or_else(SegmentPostings::empty))
    }

    /// Calls `visit` with each entry that has a term.
    pub fn each_with(&self, term: &Term, mut visit: impl FnMut(DocId)) -> Result<()> {
        let mut postings = self.postings(term, IndexRecordOption::Basic)?;
        while postings.doc() != TERMINATED {
            if !self.reader.is_deleted(postings.doc()) {
                visit(postings.doc());
            }
            postings.advance();
        }
        Ok(())
    }
}

/// A word's term.
pub(crate) fn word(stem: &str) -> Term {
    Term::from_field_text(WORDS, stem)
}
