"""What becomes of a worker's code: checked, approved and merged, or discarded."""
