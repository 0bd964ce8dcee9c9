//! Changes to the index. Only the holder of the library's lock makes them.

use std::path::{Path, PathBuf};

use tantivy::indexer::{IndexWriterOptions, LogMergePolicy, NoMergePolicy};
use tantivy::store::Compressor;
use tantivy::{Index, IndexSettings, IndexWriter};

use super::entry::Entry;
use super::schema::{self, TOKENIZER};
use super::stream::StreamTokenizer;
use super::terms::Tag;
use crate::error::{Result, in_index};
use crate::store::folder::{self, Folder, INDEX};
use crate::store::pack::Place;

const BYTES_PER_THREAD: usize = 120 << 20;

/// Larger segments are never merged. A removal rewrites its segment, so this keeps it quick.
const MOST_TO_MERGE: usize = 800;

pub(crate) struct Writer {
    path: PathBuf,
    writer: IndexWriter,
}

impl Writer {
    pub fn open(folder: &Folder, threads: usize) -> Result<Self> {
        let path = folder.join(INDEX);
        let writer = open(&path, threads)?;
        let mut policy = LogMergePolicy::default();
        policy.set_max_docs_before_merge(MOST_TO_MERGE);
        policy.set_min_layer_size(8);
        policy.set_level_log_size(2.0);
        writer.set_merge_policy(Box::new(policy));
        // A killed run may have left files under names that this one needs.
        writer.garbage_collect_files().wait()?;
        Ok(Self { path, writer })
    }

    /// Deletes whatever index there is, and begins an empty one.
    pub fn create(folder: &Folder, threads: usize) -> Result<Self> {
        let path = folder.join(INDEX);
        folder::make_private(&path)?;
        for name in folder::names_in(&path)? {
            folder::remove_if_there(&path.join(name))?;
        }
        // What is stored is compressed already, or is hashes.
        let settings = IndexSettings {
            docstore_compression: Compressor::None,
            docstore_compress_dedicated_thread: false,
            docstore_blocksize: 2048,
            ..IndexSettings::default()
        };
        Index::builder().schema(schema::schema()).settings(settings).create_in_dir(&path)?;
        Self::open(folder, threads)
    }

    pub fn add(&self, entry: Entry, place: Place) -> Result<()> {
        self.writer.add_document(entry.placed(place))?;
        Ok(())
    }

    pub fn delete(&self, tag: Tag) {
        self.writer.delete_term(tag.term());
    }

    pub fn delete_all(&self) -> Result<()> {
        self.writer.delete_all_documents()?;
        Ok(())
    }

    /// With `purge`, the words of deleted entries leave the disk too.
    pub fn commit(mut self, purge: bool) -> Result<()> {
        let mut commit = self.writer.prepare_commit()?;
        commit.set_payload(schema::VERSION);
        commit.commit()?;
        self.writer.wait_merging_threads()?;
        if purge {
            rewrite_segments_with_deletes(&self.path)?;
        }
        folder::names_in(&self.path)?
            .iter()
            .for_each(|name| folder::keep_private(&self.path.join(name)));
        Ok(())
    }
}

fn open(path: &Path, threads: usize) -> Result<IndexWriter> {
    let index = Index::open_in_dir(path)?;
    if index.schema() != schema::schema() {
        return Err(in_index("another version of peshkar made it"));
    }
    index.tokenizers().register(TOKENIZER, StreamTokenizer::default());
    let options = IndexWriterOptions::builder().num_worker_threads(threads).num_merge_threads(1);
    Ok(index.writer_with_options(options.memory_budget_per_thread(BYTES_PER_THREAD).build())?)
}

fn rewrite_segments_with_deletes(path: &Path) -> Result<()> {
    let mut writer = open(path, 1)?;
    writer.set_merge_policy(Box::new(NoMergePolicy));
    let segments = writer.index().searchable_segment_metas()?.into_iter();
    let stale: Vec<_> = segments.filter(|meta| meta.has_deletes()).map(|meta| meta.id()).collect();
    for segment in stale {
        writer.merge(&[segment]).wait()?;
    }
    writer.wait_merging_threads()?;
    // A writer spares the files of every segment that it has seen, so it takes a new one.
    open(path, 1)?.garbage_collect_files().wait()?;
    Ok(())
}
