//! Tests of the library through its public interface.

mod corpus;
mod diagrams;
mod editing;
mod examples;
mod figures;
mod junk;
mod links;
mod move_lists;
mod other_programs;
mod round_trips;
mod rules;
mod sgf;
mod spellings;
