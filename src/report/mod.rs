//! Answers as text, data, tables and figures.
