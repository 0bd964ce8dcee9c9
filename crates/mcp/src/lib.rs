//! An MCP server over a library of judgments.
