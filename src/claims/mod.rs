//! Assertions for tests.
