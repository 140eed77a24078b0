//! Nontransitive dice.
