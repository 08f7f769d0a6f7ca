//! Members as words in the generators.

#[derive(Debug)]
pub(crate) struct WordTables;
