//! A folder of analysed judgments, to search and to cite from.
