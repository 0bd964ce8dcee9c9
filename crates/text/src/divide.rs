//! Runs the steps that divide a text.

use crate::landmarks::Landmarks;
use crate::marker::marker_end;
use crate::{Segments, furniture, paragraph, quote, sentence, title, token};

impl Segments {
    /// Divides a judgment, a cause title or a lone sentence.
    pub fn new(text: &str) -> Self {
        Self::with_notes(text, &[])
    }

    /// Divides a text whose body is followed by footnotes that start at these byte offsets.
    pub fn with_notes(text: &str, note_starts: &[usize]) -> Self {
        let (tokens, words) = token::tokenise(text);
        let mut segments = Self { tokens, words, ..Self::default() };
        let mut stops: Vec<_> = note_starts.iter().map(|&at| segments.first_from(at)).collect();
        stops.push(segments.tokens.len());
        stops.sort_unstable();

        segments.title = title::length(&segments, stops[0]);
        segments.notes = stops[0];
        let body = segments.title..segments.notes;
        let landmarks = Landmarks::find(&segments, body.clone());
        segments.furniture = furniture::find(&segments, &landmarks.lines, body.end);
        segments.quote_marks = quote::pair(&segments, &landmarks.quotes);
        segments.lines = landmarks.lines;
        let mut sentences = sentence::title_lines(&segments, 0..segments.title);
        sentences.extend(sentence::prose(&segments, body));
        for note in stops.windows(2) {
            sentences.extend(sentence::prose(&segments, note[0]..note[1]));
        }
        segments.sentences = sentences;
        segments.number_paragraphs(text, &landmarks.small_numbers);
        segments
    }

    /// Finds the paragraphs' numbers, and ends any sentence that ran over one.
    fn number_paragraphs(&mut self, text: &str, small_numbers: &[usize]) {
        self.numbers = paragraph::candidates(self, text, small_numbers);
        let own = self.own_numbers(&[self.title], &self.between_marks());
        let own: Vec<_> =
            self.numbers.iter().zip(own).filter(|pair| pair.1).map(|pair| pair.0).collect();
        self.paragraphs = own.iter().map(|number| number.span.clone()).collect();
        let mut starts: Vec<_> = self.sentences.iter().map(|sentence| sentence.start).collect();
        // The sentence that ran over a number may have ended at its stop.
        let ends: Vec<_> = own.iter().filter_map(|number| marker_end(self, number.token)).collect();
        starts.retain(|start| {
            ends.binary_search(start).is_err()
                || *start >= self.notes
                || self.has_furniture(&(*start..start + 1))
        });
        starts.extend(own.iter().map(|number| number.token).chain([self.tokens.len()]));
        starts.sort();
        starts.dedup();
        self.numbers.retain(|number| starts.binary_search(&number.token).is_ok());
        self.sentences = starts.windows(2).map(|pair| pair[0]..pair[1]).collect();
    }

    fn first_from(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.start() < offset)
    }
}
