//! Recording a search, step by step.
